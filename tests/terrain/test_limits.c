/* Terrains at their limits and just beyond, in little memory. */

#include "support/test.h"

#include <stdlib.h>

enum {
    MEMORY_LIMIT = 128 << 20
};

static scree_error error;

static scree_world *create(uint32_t threads, scree_terrain_desc desc)
{
    scree_context *context = scree_context_create(
        SCREE_API_VERSION, &(scree_context_desc){.threads = threads, .memory_limit = MEMORY_LIMIT}, &error);
    scree_world *terrain = scree_terrain_create(context, &desc, &error);

    scree_context_destroy(context);
    return terrain;
}

static scree_terrain_info update_and_destroy(scree_world *terrain)
{
    scree_terrain_info info = {0};

    scree_world_update(terrain, &error);
    scree_terrain_get_info(terrain, &info, &error);
    scree_world_destroy(terrain);
    assert_no_error(&error);
    return info;
}

TEST(a_field_is_refused_by_its_size_before_its_samples_are_read)
{
    float *samples = test_allocate(SCREE_MAX_FIELD_SIDE, sizeof *samples);
    scree_terrain_desc desc = {
        .field = SCREE_FIELD_VOLUME, .samples = samples, .size = {SCREE_MAX_FIELD_SIDE, 1, 1}, .iso = 0.5};

    samples[SCREE_MAX_FIELD_SIDE - 1] = 1;
    assert_near(update_and_destroy(create(1, desc)).center.x, SCREE_MAX_FIELD_SIDE - 1, 0.01);

    desc.size[0]++;
    assert_null(create(1, desc));
    assert_error(&error, SCREE_OUT_OF_RANGE);

    desc.size[0] = desc.size[1] = SCREE_MAX_FIELD_SIDE;
    desc.size[2] = SCREE_MAX_FIELD_SAMPLES / SCREE_MAX_FIELD_SIDE / SCREE_MAX_FIELD_SIDE + 1;
    assert_null(create(1, desc));
    assert_error(&error, SCREE_OUT_OF_RANGE);
    free(samples);
}

TEST(a_region_of_too_many_chunks_is_refused)
{
    const double length = (double)SCREE_CHUNK_CELLS * (SCREE_MAX_WHOLE_CHUNKS + 1);
    scree_world *terrain = create(1, (scree_terrain_desc){.field = SCREE_FIELD_EMPTY});
    scree_feed *feed = scree_feed_create_collision(terrain, &error);

    scree_feed_set_region(feed, 0, &(scree_box){{8, 8, 8}, {length - 8, 9, 9}}, &error);
    assert_error(&error, SCREE_OUT_OF_RANGE);
    assert_ok(scree_feed_set_region(feed, 0, &(scree_box){{8, 8, 8}, {length - 8 - SCREE_CHUNK_CELLS, 9, 9}},
                                    &error));

    scree_feed_destroy(feed);
    scree_world_destroy(terrain);
}

TEST(the_largest_planet_waits_for_a_viewer)
{
    scree_terrain_desc desc = {.field = SCREE_FIELD_PLANET, .radius = 0x1p29};
    scree_terrain_info info = update_and_destroy(create(1, desc));

    assert_false(info.is_whole);
    assert_int_equal(info.meshed_count, 0);

    desc.radius++;
    assert_null(create(1, desc));
    assert_error(&error, SCREE_OUT_OF_RANGE);
}

TEST(the_most_threads_make_what_one_does)
{
    const scree_terrain_desc desc = {.field = SCREE_FIELD_ASTEROID};

    assert_near(update_and_destroy(create(SCREE_MAX_THREADS, desc)).volume,
                update_and_destroy(create(1, desc)).volume, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_field_is_refused_by_its_size_before_its_samples_are_read),
        cmocka_unit_test(a_region_of_too_many_chunks_is_refused),
        cmocka_unit_test(the_largest_planet_waits_for_a_viewer),
        cmocka_unit_test(the_most_threads_make_what_one_does),
    };

    return RUN_TESTS(tests);
}
