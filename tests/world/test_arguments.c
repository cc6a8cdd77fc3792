/* NULL, NaN and out-of-range arguments: each is an error with words, and changes nothing. */

#include "support/map/maps.h"
#include "support/map/soundness.h"

#include <math.h>

static scree_error error;

/* For calls that return a status, and for those that return 0 or NULL on failure. */
#define assert_fails(call, code) (assert_int_equal(call, code), assert_error(&error, code))
#define assert_gives_nothing(call, code) (assert_false(call), assert_error(&error, code))

#define assert_invalid(call) assert_fails(call, SCREE_INVALID_ARGUMENT)
#define assert_invalid_gives_nothing(call) assert_gives_nothing(call, SCREE_INVALID_ARGUMENT)

static const scree_box unit_box = {{0, 0, 0}, {1, 1, 0}};
static const scree_ray level_ray = {.direction = {1, 0, 0}};

TEST(a_null_world_is_an_error)
{
    assert_invalid(scree_world_get_info(NULL, &(scree_world_info){0}, &error));
    assert_invalid(scree_world_set_material(NULL, 0, &(scree_material){0}, &error));
    assert_invalid(scree_world_get_material(NULL, 0, &(scree_material){0}, &error));
    assert_invalid(scree_world_set_anchor(NULL, 0, &unit_box, &error));
    assert_invalid(scree_world_discard(NULL, &error));
    assert_invalid(scree_world_update(NULL, &error));
    assert_invalid(scree_world_run_job(NULL, 0, &error));
    assert_invalid(scree_world_commit(NULL, &error));
    assert_invalid(scree_world_abandon(NULL, &error));
    assert_invalid(scree_world_query_point(NULL, &unit_box.min, &(scree_sample){0}, &error));
    assert_invalid(scree_world_query_ray(NULL, &level_ray, &(scree_hit){0}, &error));
    assert_invalid(scree_world_restore(NULL, NULL, &error));
    assert_invalid(scree_map_get_info(NULL, &(scree_map_info){0}, &error));
    assert_invalid(scree_map_scatter(NULL, NULL, &error));

    assert_invalid_gives_nothing(scree_world_edit(NULL, &(scree_edit){.radius = 1}, &error));
    assert_invalid_gives_nothing(scree_world_prepare(NULL, &error));
    assert_invalid_gives_nothing(scree_world_query_box(NULL, &unit_box, NULL, 0, &error));
    assert_invalid_gives_nothing(scree_world_hash(NULL, &error));
    assert_invalid_gives_nothing(scree_world_save(NULL, NULL, 0, &error));
    assert_invalid_gives_nothing(scree_collider_create(NULL, 1, &error));
    assert_invalid_gives_nothing(scree_snapshot_create(NULL, &error));
    assert_invalid_gives_nothing(scree_feed_create(NULL, &error));
    assert_invalid_gives_nothing(scree_feed_create_collision(NULL, &error));
    assert_invalid_gives_nothing(scree_outline_create(NULL, false, &error));
    assert_invalid_gives_nothing(scree_map_get_cells(NULL, NULL, 0, &error));
    assert_invalid_gives_nothing(scree_map_get_cloud(NULL, NULL, 0, &error));
    assert_false(scree_world_next_result(NULL, &(scree_edit_result){0}));
}

TEST(any_other_null_handle_is_an_error_too)
{
    assert_invalid(scree_feed_set_region(NULL, 0, &unit_box, &error));
    assert_invalid(scree_mesh_get_data(NULL, &(scree_mesh_data){0}, &error));
    assert_invalid(scree_mesh_copy(NULL, &(scree_mesh_layout){0}, &error));
    assert_invalid(scree_collider_get_data(NULL, &(scree_collider_data){0}, &error));
    assert_invalid(scree_piece_get_data(NULL, &(scree_piece_data){0}, &error));
    assert_invalid(scree_outline_get_data(NULL, &(scree_outline_data){0}, &error));

    assert_invalid_gives_nothing(scree_map_create(NULL, NULL, &error));
    assert_invalid_gives_nothing(scree_map_load(NULL, "save", 4, &error));
    assert_invalid_gives_nothing(scree_save_get_kind(NULL, 100, &error));
    assert_false(scree_feed_next(NULL, &(scree_change){0}));
}

TEST(retaining_and_destroying_accept_null)
{
    assert_null(scree_mesh_retain(NULL));
    assert_null(scree_piece_retain(NULL));

    scree_context_destroy(NULL);
    scree_world_destroy(NULL);
    scree_feed_destroy(NULL);
    scree_snapshot_destroy(NULL);
    scree_outline_destroy(NULL);
    scree_collider_destroy(NULL);
    scree_mesh_release(NULL);
    scree_piece_release(NULL);
}

TEST(a_null_struct_or_array_is_an_error)
{
    scree_world *map = new_landscape(1);
    scree_feed *feed = scree_feed_create(map, NULL);

    assert_invalid(scree_world_get_info(map, NULL, &error));
    assert_invalid(scree_map_get_info(map, NULL, &error));
    assert_invalid(scree_world_get_material(map, 0, NULL, &error));
    assert_invalid(scree_world_set_material(map, 0, NULL, &error));
    assert_invalid(scree_world_query_point(map, NULL, &(scree_sample){0}, &error));
    assert_invalid(scree_world_query_point(map, &unit_box.min, NULL, &error));
    assert_invalid(scree_world_query_ray(map, NULL, &(scree_hit){0}, &error));
    assert_invalid(scree_world_query_ray(map, &level_ray, NULL, &error));
    assert_invalid(scree_world_restore(map, NULL, &error));

    assert_invalid_gives_nothing(scree_world_edit(map, NULL, &error));
    assert_invalid_gives_nothing(scree_world_query_box(map, NULL, NULL, 0, &error));
    assert_invalid_gives_nothing(scree_world_query_box(map, &unit_box, NULL, 4, &error));
    assert_invalid_gives_nothing(scree_map_get_cells(map, NULL, 4, &error));
    assert_invalid_gives_nothing(scree_map_get_cloud(map, NULL, 4, &error));
    assert_false(scree_world_next_result(map, NULL));
    assert_false(scree_feed_next(feed, NULL));
    finish_map(map);
}

static void assert_edits_are_refused(const scree_edit *edits, size_t count, scree_status code)
{
    scree_world *map = new_map(NULL);

    for (size_t i = 0; i < count; i++) {
        if (scree_world_edit(map, &edits[i], &error) != 0 || error.code != code)
            fail_with("edit %zu gave status %d: %s", i, error.code, error.message);

        assert_error(&error, code);
    }

    assert_int_equal(apply_edit(map, rect_edit(SCREE_ADD, 0, 0, 1, 1)).edit, 1);
    assert_near(area_of(map), 1, 0);
    finish_map(map);
}

TEST(an_edit_that_makes_no_sense_is_refused)
{
    static const scree_vec2 points[] = {{0, 0}, {1, 0}, {0, 1}, {NAN, 0}};
    static const uint32_t too_many[] = {2, 2}, wrapping[] = {UINT32_MAX, 4};

    const scree_edit edits[] = {
        {.op = -1, .radius = 1},
        {.op = 99, .radius = 1},
        {.shape = -1, .radius = 1},
        {.shape = 99, .radius = 1},
        {.radius = NAN},
        {.radius = -1},
        {.at.x = NAN, .radius = 1},
        {.at.y = -INFINITY, .radius = 1},
        {.shape = SCREE_RECT, .to.y = NAN},
        {.shape = SCREE_CAPSULE, .to.x = INFINITY, .radius = 1},
        {.shape = SCREE_POLYGON, .point_count = 3},
        {.shape = SCREE_POLYGON, .points = points, .point_count = 4},
        {.shape = SCREE_POLYGON, .points = points, .point_count = 3, .fill_rule = 4},
        {.shape = SCREE_POLYGON, .points = points, .point_count = 3, .ring_sizes = too_many, .ring_count = 2},
        {.shape = SCREE_POLYGON, .points = points, .point_count = 3, .ring_sizes = wrapping, .ring_count = 2},
    };

    assert_edits_are_refused(edits, COUNT_OF(edits), SCREE_INVALID_ARGUMENT);
}

TEST(an_edit_beyond_a_limit_is_refused)
{
    static const scree_vec2 points[] = {{0, 0}, {1, 0}, {0, 1e300}};
    const double limit = SCREE_MAP_GRID_LIMIT * SCREE_MAP_DEFAULT_RESOLUTION;

    const scree_edit edits[] = {
        {.radius = 1e300},
        {.radius = 1, .material = SCREE_MAX_MATERIALS},
        {.radius = 1, .segments = 2},
        {.radius = 1, .segments = SCREE_MAX_SEGMENTS + 1},
        {.at.x = limit, .radius = 1},
        {.shape = SCREE_RECT, .to = {1, -limit - SCREE_MAP_DEFAULT_RESOLUTION, 0}},
        {.shape = SCREE_CAPSULE, .at.x = -1e308, .to.x = 1e308, .radius = 1},
        {.shape = SCREE_POLYGON, .points = points, .point_count = 3},
        {.shape = SCREE_POLYGON, .points = points, .point_count = SCREE_MAX_POLYGON_POINTS + 1},
    };

    assert_edits_are_refused(edits, COUNT_OF(edits), SCREE_OUT_OF_RANGE);
}

TEST(the_error_names_the_offending_point)
{
    static const scree_vec2 points[] = {{0, 0}, {1, 0}, {0, NAN}, {0, 1}};
    scree_edit edit = polygon_edit(SCREE_ADD, points, 4);
    scree_world *map = new_map(NULL);

    assert_int_equal(scree_world_edit(map, &edit, &error), 0);
    assert_int_equal(error.element, 2);
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    scree_world_destroy(map);
}

/* Where the headers leave open whether a value makes no sense or is merely out of range. */
static void assert_value_was_refused(void)
{
    assert_error(&error, error.code == SCREE_OUT_OF_RANGE ? SCREE_OUT_OF_RANGE : SCREE_INVALID_ARGUMENT);
}

TEST(a_bad_map_descriptor_is_refused)
{
    static const scree_map_desc descs[] = {
        {.resolution = NAN},       {.resolution = -1},     {.resolution = 0x1p-61},
        {.resolution = 0x1p61},    {.chunk_vertices = 7},  {.cloud_points = SCREE_MAP_MAX_CLOUD_POINTS + 1},
        {.uv_scale = NAN},         {.uv_scale = INFINITY}, {.collider_min_edge = NAN},
        {.collider_min_edge = -1},
    };

    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, NULL);

    for (size_t i = 0; i < COUNT_OF(descs); i++) {
        assert_null(scree_map_create(context, &descs[i], &error));
        assert_value_was_refused();
    }

    assert_invalid_gives_nothing(scree_map_load(context, NULL, 100, &error));
    scree_context_destroy(context);
}

TEST(a_bad_scatter_queues_nothing)
{
    static const scree_scatter_desc descs[] = {
        {.max = {NAN, 1}},
        {.min_size = 5, .max_size = NAN},
        {.min_size = -5, .max_size = 5},
        {.material = SCREE_MAX_MATERIALS},
        {.max = {1.1e6, 1.1e6}}, /* most shapes would fit */
    };

    scree_world *map = new_map(NULL);
    queue_edit(map, rect_edit(SCREE_ADD, 0, 0, 1, 1));

    for (size_t i = 0; i < COUNT_OF(descs); i++) {
        assert_int_not_equal(scree_map_scatter(map, &descs[i], &error), SCREE_OK);
        assert_value_was_refused();
    }

    update_world(map);
    assert_near(area_of(map), 1, 0);
    finish_map(map);
}

TEST(bad_indices_boxes_and_rays_change_nothing)
{
    const scree_box broken_box = {{0, NAN, 0}, {1, 1, 0}};
    scree_world *map = new_landscape(1);
    scree_feed *feed = scree_feed_create_collision(map, NULL);
    uint64_t hash = hash_of(map);
    scree_material material = {0};
    scree_hit hit;

    assert_fails(scree_world_set_material(map, SCREE_MAX_MATERIALS, &material, &error), SCREE_OUT_OF_RANGE);
    assert_fails(scree_world_get_material(map, SCREE_MAX_MATERIALS, &material, &error), SCREE_OUT_OF_RANGE);
    assert_fails(scree_world_set_anchor(map, SCREE_MAX_ANCHORS, &unit_box, &error), SCREE_OUT_OF_RANGE);
    assert_fails(scree_feed_set_region(feed, SCREE_MAX_FEED_REGIONS, &unit_box, &error), SCREE_OUT_OF_RANGE);

    assert_invalid(scree_world_set_anchor(map, 0, &broken_box, &error));
    assert_invalid(scree_feed_set_region(feed, 0, &broken_box, &error));
    assert_invalid(scree_world_query_point(map, &broken_box.min, &(scree_sample){0}, &error));
    assert_invalid(scree_world_query_ray(map, &(scree_ray){0}, &hit, &error));
    assert_invalid(scree_world_query_ray(map, &(scree_ray){{NAN, 0, 0}, {1, 0, 0}, 0}, &hit, &error));
    assert_invalid(scree_world_query_ray(map, &(scree_ray){{0, 0, 0}, {1, 0, 0}, NAN}, &hit, &error));
    assert_invalid_gives_nothing(scree_world_query_box(map, &broken_box, NULL, 0, &error));

    assert_int_not_equal(scree_feed_set_region(scree_feed_create(map, NULL), 0, &unit_box, NULL), SCREE_OK);
    assert_int_equal(hash_of(map), hash);
    finish_map(map);
}

TEST(a_chunk_that_is_gone_has_no_collider)
{
    scree_world *map = new_map(NULL);
    uint64_t id = 0;

    apply_edit(map, rect_edit(SCREE_ADD, 0.5, 0.5, 5, 5));
    assert_int_equal(scree_world_query_box(map, &unit_box, &id, 1, NULL), 1);
    apply_edit(map, rect_edit(SCREE_SUBTRACT, 0, 0, 5, 5));
    apply_edit(map, rect_edit(SCREE_ADD, -9, -9, -5, -5));

    assert_invalid_gives_nothing(scree_collider_create(map, id, &error));
    assert_invalid_gives_nothing(scree_collider_create(map, 0, &error));
    assert_invalid_gives_nothing(scree_collider_create(map, UINT64_MAX, &error));
    finish_map(map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_null_world_is_an_error),
        cmocka_unit_test(any_other_null_handle_is_an_error_too),
        cmocka_unit_test(retaining_and_destroying_accept_null),
        cmocka_unit_test(a_null_struct_or_array_is_an_error),
        cmocka_unit_test(an_edit_that_makes_no_sense_is_refused),
        cmocka_unit_test(an_edit_beyond_a_limit_is_refused),
        cmocka_unit_test(the_error_names_the_offending_point),
        cmocka_unit_test(a_bad_map_descriptor_is_refused),
        cmocka_unit_test(a_bad_scatter_queues_nothing),
        cmocka_unit_test(bad_indices_boxes_and_rays_change_nothing),
        cmocka_unit_test(a_chunk_that_is_gone_has_no_collider),
    };

    return RUN_TESTS(tests);
}
