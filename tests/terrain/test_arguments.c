/* Bad arguments to a terrain's calls get an error, and change nothing. */

#include "support/terrain/terrains.h"

static void assert_refused(scree_terrain_desc desc, scree_status expected)
{
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, NULL);
    scree_error error = {0};

    assert_null(scree_terrain_create(context, &desc, &error));
    assert_error(&error, expected);
    assert_null(scree_terrain_create(context, &desc, NULL));
    scree_context_destroy(context);
}

TEST(a_bad_descriptor_is_refused)
{
    assert_refused((scree_terrain_desc){.field = -1}, SCREE_INVALID_ARGUMENT);
    assert_refused((scree_terrain_desc){.field = SCREE_FIELD_EMPTY + 1}, SCREE_INVALID_ARGUMENT);
    assert_refused((scree_terrain_desc){.field = SCREE_FIELD_FUNCTION}, SCREE_INVALID_ARGUMENT);
    assert_refused((scree_terrain_desc){.field = SCREE_FIELD_VOLUME, .size = {2, 2, 2}},
                   SCREE_INVALID_ARGUMENT);
    assert_refused((scree_terrain_desc){.cell_size = NAN}, SCREE_INVALID_ARGUMENT);
    assert_refused((scree_terrain_desc){.cell_size = 0x1p21}, SCREE_OUT_OF_RANGE);
    assert_refused((scree_terrain_desc){.cell_size = 0x1p-21}, SCREE_OUT_OF_RANGE);
    assert_refused((scree_terrain_desc){.min = {0, 9, 0}, .max = {8, 8, 8}}, SCREE_INVALID_ARGUMENT);
    assert_refused((scree_terrain_desc){.max = {8, 8, INT32_MAX}}, SCREE_OUT_OF_RANGE);
    assert_refused((scree_terrain_desc){.min = {INT32_MIN, 0, 0}, .max = {8, 8, 8}}, SCREE_OUT_OF_RANGE);
}

TEST(a_cell_size_is_rounded_to_nine_bits)
{
    static const double given[] = {0, 0.1, 511, 1025, 0x1p-20, 0x1p20};
    static const double taken[] = {1, 410.0 / 4096, 511, 1024, 0x1p-20, 0x1p20};

    for (size_t i = 0; i < COUNT_OF(given); i++) {
        scree_world *terrain = new_whole_terrain(
            (scree_terrain_desc){.field = SCREE_FIELD_ASTEROID, .radius = 8, .cell_size = given[i]});

        assert_near(terrain_info_of(terrain).cell_size, taken[i], 0);
        assert_true(assert_sound_skin(survey_world(terrain, NULL)).volume > 0);
        scree_world_destroy(terrain);
    }
}

TEST(a_bad_viewer_is_refused_and_the_old_one_stays)
{
    static const struct {
        uint32_t index;
        scree_viewer viewer;
        scree_status expected;
    } cases[] = {
        {SCREE_MAX_VIEWERS, {.radius = 10}, SCREE_OUT_OF_RANGE},
        {0, {.at = {0, NAN, 0}, .radius = 10}, SCREE_INVALID_ARGUMENT},
        {0, {.at = {INFINITY, 0, 0}, .radius = 10}, SCREE_INVALID_ARGUMENT},
        {0, {.radius = NAN}, SCREE_INVALID_ARGUMENT},
        {0, {.radius = -1}, SCREE_INVALID_ARGUMENT},
        {0, {.radius = SCREE_MAX_VIEW_CELLS + 1}, SCREE_OUT_OF_RANGE},
        {0, {.radius = 10, .detail = NAN}, SCREE_INVALID_ARGUMENT},
        {0, {.radius = 10, .detail = -1}, SCREE_INVALID_ARGUMENT},
        {0, {.radius = 10, .detail = SCREE_MAX_DETAIL_CELLS + 1}, SCREE_OUT_OF_RANGE},
    };

    scree_world *terrain = new_terrain(&(scree_terrain_desc){.field = SCREE_FIELD_PLAIN});
    scree_error error = {0};

    set_viewer(terrain, 0, (scree_viewer){.at = {500, 0, 0}, .radius = 20});
    update_world(terrain);

    mirror drawn = mirror_create(terrain);

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(scree_terrain_set_viewer(terrain, cases[i].index, &cases[i].viewer, &error),
                         cases[i].expected);
        assert_error(&error, cases[i].expected);
    }

    update_world(terrain);
    assert_true(drawn.chunk_count > 0 && mirror_read(&drawn) == 0);

    /* Beyond the limit there is only air to see. */
    set_viewer(terrain, 0, (scree_viewer){.at = {1e300, 0, -1e18}, .radius = 20});
    update_world(terrain);
    assert_int_equal(world_info_of(terrain).chunk_count, 0);
    mirror_destroy(&drawn);
    scree_world_destroy(terrain);
}

TEST(null_and_other_kinds_of_world_are_refused)
{
    scree_world *terrain = new_terrain(NULL), *map = new_map(NULL);
    scree_terrain_info info;
    scree_error error = {0};

    assert_null(scree_terrain_create(NULL, NULL, &error));
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    scree_terrain_get_info(NULL, &info, &error);
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    scree_terrain_get_info(terrain, NULL, &error);
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    scree_terrain_get_info(map, &info, &error);
    assert_error(&error, SCREE_UNSUPPORTED);
    scree_terrain_set_viewer(NULL, 0, NULL, &error);
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    scree_terrain_set_viewer(map, 0, NULL, &error);
    assert_error(&error, SCREE_UNSUPPORTED);
    scree_world_query_frustum(terrain, NULL, NULL, 0, &error);
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    scree_world_query_frustum(terrain, &(scree_frustum){.view_projection = {NAN}}, NULL, 0, &error);
    assert_error(&error, SCREE_INVALID_ARGUMENT);

    scree_world_destroy(terrain);
    scree_world_destroy(map);
}

TEST(a_region_with_too_many_chunks_is_refused)
{
    scree_world *terrain = new_terrain(NULL);
    scree_feed *feed = scree_feed_create_collision(terrain, NULL);
    const scree_box regions[] = {ALL_OF_SPACE, cube_around((vec3){0}, 2000)};
    scree_error error = {0};

    for (size_t i = 0; i < COUNT_OF(regions); i++) {
        scree_feed_set_region(feed, 0, &regions[i], &error);
        assert_error(&error, SCREE_OUT_OF_RANGE);
    }

    update_world(terrain);
    assert_int_equal(terrain_info_of(terrain).meshed_count, 0);
    scree_world_destroy(terrain);
}

TEST(a_terrain_that_is_too_large_to_load_whole_waits_for_a_viewer)
{
    scree_terrain_desc desc = within_cube(-SCREE_TERRAIN_LIMIT, SCREE_TERRAIN_LIMIT, (scree_terrain_desc){0});
    scree_world *terrain = new_terrain(&desc);

    update_world(terrain);
    assert_false(terrain_info_of(terrain).is_whole);
    assert_int_equal(terrain_info_of(terrain).meshed_count, 0);
    scree_world_destroy(terrain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_descriptor_is_refused),
        cmocka_unit_test(a_cell_size_is_rounded_to_nine_bits),
        cmocka_unit_test(a_bad_viewer_is_refused_and_the_old_one_stays),
        cmocka_unit_test(null_and_other_kinds_of_world_are_refused),
        cmocka_unit_test(a_region_with_too_many_chunks_is_refused),
        cmocka_unit_test(a_terrain_that_is_too_large_to_load_whole_waits_for_a_viewer),
    };

    return RUN_TESTS(tests);
}
