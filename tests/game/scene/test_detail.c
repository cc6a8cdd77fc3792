/* The simpler meshes of far things. */

#include "game/scene/detail.h"
#include "support/allocator.h"
#include "support/fracture/shapes.h"
#include "support/test.h"

enum {
    ROCK_COUNT = 12
};

static test_allocator allocator;
static scree_context *context;
static scree_mesh *rock;
static thing_state things[ROCK_COUNT];
static match_state played;
static detail_cache cache;

static uint32_t triangles_of(const scree_mesh *mesh)
{
    scree_mesh_data data;

    assert_ok(scree_mesh_get_data(mesh, &data, NULL));
    return data.triangle_count;
}

/* All of the rocks lie at the origin, and have a radius of 1. */
static void begin(void)
{
    scree_context_desc counted = test_allocator_desc(&allocator, 1);

    context = scree_context_create(SCREE_API_VERSION, &counted, NULL);
    rock = mesh_of_shape(context, shape_sphere(1, 48));
    cache = (detail_cache){.context = context};
    played = (match_state){.things = things, .thing_count = ROCK_COUNT};

    for (uint32_t i = 0; i < ROCK_COUNT; i++)
        things[i] = (thing_state){.id = i + 1, .mesh = rock, .radius = 1};
}

static void end(void)
{
    detail_release(&cache);
    scree_mesh_release(rock);
    scree_context_destroy(context);
    assert_nothing_leaked(&allocator);
}

static void look_from(double distance, render_quality quality)
{
    assert_ok(detail_update(&cache, &played, (vec3){distance, 0, 0}, quality, NULL));
    assert_int_equal(cache.count, played.thing_count);
}

static uint32_t triangles_from(double distance, render_quality quality)
{
    look_from(distance, quality);
    return triangles_of(cache.items[0].shown);
}

TEST(a_rock_has_fewer_triangles_the_further_it_is_and_the_lower_the_quality)
{
    begin();
    played.thing_count = 1;

    uint32_t all = triangles_of(rock);

    assert_int_equal(triangles_from(2, QUALITY_LOW), all);
    assert_in_range(triangles_from(4, QUALITY_LOW), all / 6, all / 3);
    assert_in_range(triangles_from(1000, QUALITY_LOW), 60, all / 15);
    assert_int_equal(triangles_from(4, QUALITY_HIGH), all);

    things[0].kind = THING_STATION;
    assert_int_equal(triangles_from(1000, QUALITY_LOW), all);
    end();
}

/* Those that show another mesh than at the last call. */
static uint32_t count_changes(void)
{
    static const scree_mesh *last[ROCK_COUNT];
    uint32_t changes = 0;

    for (uint32_t i = 0; i < cache.count; i++) {
        changes += cache.items[i].shown != last[i];
        last[i] = cache.items[i].shown;
    }

    return changes;
}

TEST(the_first_frame_simplifies_all_and_later_ones_only_what_was_carved_a_little_at_a_time)
{
    uint32_t renewed = 0;

    begin();
    look_from(1000, QUALITY_LOW);
    assert_int_equal(count_changes(), ROCK_COUNT);

    for (uint32_t i = 0; i < ROCK_COUNT; i++)
        assert_that(triangles_of(cache.items[i].shown) < triangles_of(rock));

    for (uint32_t i = 0; i < ROCK_COUNT; i += 2)
        things[i].revision++;

    for (int frame = 0; frame < ROCK_COUNT; frame++) {
        look_from(1000, QUALITY_LOW);

        uint32_t changes = count_changes();

        assert_in_range(changes, 0, 2);
        renewed += changes;
    }

    assert_int_equal(renewed, ROCK_COUNT / 2);
    end();
}

TEST(a_rock_that_is_carved_in_every_frame_does_not_keep_the_others_waiting)
{
    begin();
    look_from(1000, QUALITY_LOW);
    count_changes();
    things[ROCK_COUNT - 1].revision++;

    scree_mesh *stale = scree_mesh_retain(cache.items[ROCK_COUNT - 1].shown);

    for (int frame = 0; frame < 3; frame++) {
        things[0].revision++;
        look_from(1000, QUALITY_LOW);
    }

    assert_that(cache.items[ROCK_COUNT - 1].shown != stale);
    scree_mesh_release(stale);
    end();
}

TEST(things_keep_their_meshes_as_others_come_and_go_and_those_of_the_gone_are_freed)
{
    begin();
    look_from(1000, QUALITY_LOW);

    const scree_mesh *kept = cache.items[0].shown;

    for (int round = 0; round < 30; round++) {
        for (uint32_t i = 1; i + 1 < ROCK_COUNT; i++)
            things[i] = things[i + 1];

        things[ROCK_COUNT - 1].id++;
        look_from(1000, QUALITY_LOW);
        assert_ptr_equal(cache.items[0].shown, kept);

        for (uint32_t i = 0; i < ROCK_COUNT; i++)
            assert_that(cache.items[i].id == things[i].id && cache.items[i].shown != rock);
    }

    played.thing_count = 0;
    look_from(1000, QUALITY_LOW);
    end();
}

TEST(a_thing_that_is_heard_of_late_costs_the_others_nothing)
{
    begin();
    played = (match_state){.things = things + 1, .thing_count = ROCK_COUNT - 1};
    look_from(1000, QUALITY_LOW);

    played = (match_state){.things = things, .thing_count = ROCK_COUNT};
    look_from(1000, QUALITY_LOW);

    for (uint32_t i = 0; i < ROCK_COUNT; i++)
        assert_that(cache.items[i].id == things[i].id && cache.items[i].shown != rock);

    end();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rock_has_fewer_triangles_the_further_it_is_and_the_lower_the_quality),
        cmocka_unit_test(
            the_first_frame_simplifies_all_and_later_ones_only_what_was_carved_a_little_at_a_time),
        cmocka_unit_test(a_rock_that_is_carved_in_every_frame_does_not_keep_the_others_waiting),
        cmocka_unit_test(things_keep_their_meshes_as_others_come_and_go_and_those_of_the_gone_are_freed),
        cmocka_unit_test(a_thing_that_is_heard_of_late_costs_the_others_nothing),
    };

    return RUN_TESTS(tests);
}
