/* Bad arguments to the functions of brush.h. Each is refused with words, and changes nothing. */

#include "support/brush/levels.h"

static scree_error error;

/* The call gives `result`, and an error with this code. */
#define assert_refused(call, result, code) \
    do {                                   \
        assert_that((call) == (result));   \
        assert_error(&error, code);        \
    } while (0)

#define assert_fails(call, code) assert_refused(call, code, code)

static const scree_brush_desc cube = {.box = {{0, 0, 0}, {1, 1, 1}}, .volume = SCREE_VOLUME_SOLID};

static scree_world *new_level_with_cube(void)
{
    scree_world *level = new_level(NULL);

    add_brush(level, cube);
    update_world(level);
    return level;
}

static void assert_nothing_was_queued(scree_world *level)
{
    uint64_t hash = hash_of(level);

    update_world(level);
    assert_int_equal(hash_of(level), hash);
    finish_level(level);
}

/* Whether it is added, added among others, or changed to. */
static void assert_brush_refused(scree_brush_desc desc, scree_status code)
{
    scree_world *level = new_level_with_cube();
    const scree_brush_desc *descs[] = {&desc};
    uint64_t id = 7;

    assert_refused(scree_brush_add(level, &desc, &error), 0, code);
    assert_fails(scree_brushes_add(level, descs, 1, &id, &error), code);
    assert_int_equal(id, 0);
    assert_fails(scree_brush_change(level, 1, &desc, &error), code);
    assert_nothing_was_queued(level);
}

/* The cube, or another brush, with one field altered. */
#define assert_refused_with(base, field, value, code) \
    do {                                              \
        scree_brush_desc altered = base;              \
        altered.field = value;                        \
        assert_brush_refused(altered, code);          \
    } while (0)

static void assert_each_call_refuses(scree_world *world, scree_status code)
{
    const scree_brush_desc *descs[] = {&cube};
    const scree_frustum frustum = {.view_projection = {[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
    scree_level_info info;
    scree_brush_desc desc;
    scree_level_sample sample;
    scree_level_hit hit;
    uint64_t id;

    assert_fails(scree_level_get_info(world, &info, &error), code);
    assert_fails(scree_level_set_void(world, 0, &error), code);
    assert_refused(scree_brush_add(world, &cube, &error), 0, code);
    assert_fails(scree_brushes_add(world, descs, 1, &id, &error), code);
    assert_fails(scree_brush_get_desc(world, 1, &desc, &error), code);
    assert_fails(scree_brush_change(world, 1, &cube, &error), code);
    assert_fails(scree_brush_remove(world, 1, &error), code);
    assert_refused(scree_level_get_brushes(world, &id, 1, &error), 0, code);
    assert_refused(scree_level_get_rebuilt(world, &id, 1, &error), 0, code);
    assert_fails(scree_level_query_point(world, &cube.box.min, &sample, &error), code);
    assert_refused(scree_level_query_box(world, &cube.box, &id, 1, &error), 0, code);
    assert_refused(scree_level_query_frustum(world, &frustum, &id, 1, &error), 0, code);
    assert_refused(scree_level_query_ray(world, &(scree_ray){.direction = {1, 0, 0}}, &hit, 1, &error), 0,
                   code);
    assert_refused(scree_faces_create(world, 1, &error), NULL, code);
}

TEST(no_world_and_a_map_are_refused)
{
    scree_world *map = new_map(NULL);

    assert_each_call_refuses(NULL, SCREE_INVALID_ARGUMENT);
    assert_each_call_refuses(map, SCREE_UNSUPPORTED);
    scree_world_destroy(map);
}

TEST(null_pointers_are_refused)
{
    const scree_status code = SCREE_INVALID_ARGUMENT;
    const scree_brush_desc *descs[] = {&cube, NULL};
    scree_world *level = new_level_with_cube();
    brush_faces faces = faces_of(level, 1);
    scree_level_sample sample;
    scree_level_hit hit;
    uint64_t id;

    assert_refused(scree_level_create(NULL, NULL, &error), NULL, code);
    assert_refused(scree_level_load(NULL, "", 0, &error), NULL, code);
    assert_fails(scree_level_get_info(level, NULL, &error), code);
    assert_refused(scree_brush_add(level, NULL, &error), 0, code);
    assert_fails(scree_brushes_add(level, NULL, 1, &id, &error), code);
    assert_fails(scree_brushes_add(level, descs + 1, 1, &id, &error), code);
    assert_fails(scree_brushes_add(level, descs, 1, NULL, &error), code);
    assert_fails(scree_brush_get_desc(level, 1, NULL, &error), code);
    assert_fails(scree_brush_change(level, 1, NULL, &error), code);
    assert_refused(scree_level_get_brushes(level, NULL, 1, &error), 0, code);
    assert_refused(scree_level_get_rebuilt(level, NULL, 1, &error), 0, code);
    assert_fails(scree_level_query_point(level, NULL, &sample, &error), code);
    assert_fails(scree_level_query_point(level, &cube.box.min, NULL, &error), code);
    assert_refused(scree_level_query_box(level, NULL, &id, 1, &error), 0, code);
    assert_refused(scree_level_query_frustum(level, NULL, &id, 1, &error), 0, code);
    assert_refused(scree_level_query_ray(level, NULL, &hit, 1, &error), 0, code);
    assert_fails(scree_faces_get_data(NULL, &faces.data, &error), code);
    assert_fails(scree_faces_get_data(faces.handle, NULL, &error), code);

    scree_faces_destroy(NULL);
    scree_faces_destroy(faces.handle);
    assert_nothing_was_queued(level);
}

TEST(a_level_with_unsound_options_is_refused)
{
    const struct {
        scree_level_desc desc;
        scree_status code;
    } cases[] = {
        {{.void_volume = SCREE_MAX_VOLUMES}, SCREE_OUT_OF_RANGE},
        {{.solid_volumes = 1 << SCREE_VOLUME_AIR}, SCREE_INVALID_ARGUMENT},
        {{.hidden_volumes = 1 << SCREE_VOLUME_SOLID}, SCREE_INVALID_ARGUMENT},
        {{.uv_scale = NAN}, SCREE_INVALID_ARGUMENT},
        {{.uv_scale = 1e300}, SCREE_INVALID_ARGUMENT},
        {{.void_thickness = -1}, SCREE_INVALID_ARGUMENT},
        {{.void_thickness = INFINITY}, SCREE_INVALID_ARGUMENT},
    };
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, NULL);

    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(scree_level_create(context, &cases[i].desc, &error), NULL, cases[i].code);

    assert_refused(scree_level_load(context, NULL, 64, &error), NULL, SCREE_INVALID_ARGUMENT);
    scree_context_destroy(context);
}

TEST(unknown_brushes_are_refused)
{
    const uint64_t ids[] = {0, 2, 3, UINT64_MAX};
    scree_world *level = new_level_with_cube();
    scree_brush_desc desc;

    remove_brush(level, add_brush(level, cube));
    update_world(level);

    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        assert_fails(scree_brush_get_desc(level, ids[i], &desc, &error), SCREE_INVALID_ARGUMENT);
        assert_fails(scree_brush_change(level, ids[i], &cube, &error), SCREE_INVALID_ARGUMENT);
        assert_fails(scree_brush_remove(level, ids[i], &error), SCREE_INVALID_ARGUMENT);
        assert_refused(scree_faces_create(level, ids[i], &error), NULL, SCREE_INVALID_ARGUMENT);
    }

    assert_fails(scree_level_set_void(level, SCREE_MAX_VOLUMES, &error), SCREE_OUT_OF_RANGE);
    assert_refused(scree_brush_add(level, &(scree_brush_desc){.shape = SCREE_BRUSH_SAME}, &error), 0,
                   SCREE_INVALID_ARGUMENT);
    assert_nothing_was_queued(level);
}

TEST(the_brush_of_an_edit_can_only_be_removed)
{
    scree_world *level = new_level_with_cube();
    scree_brush_desc desc;

    apply_edit(level, (scree_edit){.op = SCREE_SUBTRACT, .radius = 0.5});
    assert_fails(scree_brush_get_desc(level, 2, &desc, &error), SCREE_UNSUPPORTED);
    assert_fails(scree_brush_change(level, 2, &cube, &error), SCREE_UNSUPPORTED);

    remove_brush(level, 2);
    assert_near(survey_exact_update(level).volume, 1, 1e-9);
    finish_level(level);
}

TEST(unsound_operations_and_styles_are_refused)
{
    const scree_face_style styles[] = {
        {0}, {0}, {.material = SCREE_MAX_FACE_MATERIALS}, {.v = {0, 0, 0, NAN}}};
    scree_brush_desc table = cube, styled = cube;

    table.action = SCREE_BRUSH_TABLE;
    styled.styles = styles;
    styled.style_count = 1;

    assert_refused_with(cube, action, 3, SCREE_INVALID_ARGUMENT);
    assert_refused_with(cube, action, -256, SCREE_INVALID_ARGUMENT);
    assert_refused_with(cube, volume, SCREE_MAX_VOLUMES, SCREE_OUT_OF_RANGE);
    assert_brush_refused(converting(256, 1, cube), SCREE_OUT_OF_RANGE);
    assert_refused_with(table, table[SCREE_MAX_VOLUMES - 1], SCREE_MAX_VOLUMES, SCREE_OUT_OF_RANGE);
    assert_refused_with(cube, material, SCREE_MAX_MATERIALS, SCREE_OUT_OF_RANGE);
    assert_refused_with(styled, styles, NULL, SCREE_INVALID_ARGUMENT);
    assert_refused_with(styled, style_count, 2, SCREE_INVALID_ARGUMENT);
    assert_refused_with(styled, styles, &styles[2], SCREE_OUT_OF_RANGE);
    assert_refused_with(styled, styles, &styles[3], SCREE_INVALID_ARGUMENT);
}

TEST(unsound_transforms_are_refused)
{
    const scree_brush_desc placed = moved_by((vec3){1, 2, 3}, cube);

    assert_refused_with(placed, transform[1], NAN, SCREE_INVALID_ARGUMENT);
    assert_refused_with(placed, transform[7], INFINITY, SCREE_INVALID_ARGUMENT);
    assert_refused_with(placed, transform[0], 4096, SCREE_OUT_OF_RANGE);
    assert_refused_with(placed, transform[3], SCREE_LEVEL_LIMIT, SCREE_OUT_OF_RANGE);
    assert_refused_with(placed, transform[3], 1e300, SCREE_OUT_OF_RANGE);
    assert_refused_with(placed, transform[5], 0, SCREE_BAD_DATA);
    assert_refused_with(placed, transform[5], 1e-12, SCREE_BAD_DATA);
}

TEST(unsound_primitives_are_refused)
{
    assert_refused_with(cube, shape, -1, SCREE_INVALID_ARGUMENT);
    assert_refused_with(cube, shape, SCREE_BRUSH_SAME + 1, SCREE_INVALID_ARGUMENT);

    for (int32_t shape = SCREE_BRUSH_BOX; shape <= SCREE_BRUSH_SPHERE; shape++) {
        const scree_brush_desc sound = shape_brush(shape, cube.box, 0);

        assert_refused_with(sound, box.min.x, NAN, SCREE_INVALID_ARGUMENT);
        assert_refused_with(sound, box.max.y, INFINITY, SCREE_INVALID_ARGUMENT);
        assert_refused_with(sound, box.max.z, SCREE_LEVEL_LIMIT + 1, SCREE_OUT_OF_RANGE);
        assert_refused_with(sound, box.max.x, 1e-11, SCREE_BAD_DATA);
        assert_refused_with(sound, box.min.z, 2, SCREE_BAD_DATA);

        if (shape >= SCREE_BRUSH_CYLINDER) {
            assert_refused_with(sound, segments, 2, SCREE_OUT_OF_RANGE);
            assert_refused_with(sound, segments, SCREE_MAX_BRUSH_FACES, SCREE_OUT_OF_RANGE);
            assert_refused_with(sound, segments, UINT32_MAX, SCREE_OUT_OF_RANGE);
        }
    }

    assert_brush_refused(shape_brush(SCREE_BRUSH_SPHERE, cube.box, 45), SCREE_OUT_OF_RANGE);
}

TEST(unsound_hulls_are_refused)
{
    vec3 points[] = {{0, 0, 0}, {0.1, 0.2, 0.3}, {0.2, 0.4, 0.6}, {0.3, 0.6, 0.9}};
    const scree_brush_desc hull = {.shape = SCREE_BRUSH_HULL, .points = points, .count = 4};

    assert_brush_refused(hull, SCREE_BAD_DATA);
    assert_refused_with(hull, points, NULL, SCREE_INVALID_ARGUMENT);
    assert_refused_with(hull, count, 0, SCREE_BAD_DATA);
    assert_refused_with(hull, count, SCREE_MAX_BRUSH_POINTS + 1, SCREE_OUT_OF_RANGE);

    points[3].x = 5;
    assert_brush_refused(hull, SCREE_BAD_DATA);
    points[3].x = NAN;
    assert_brush_refused(hull, SCREE_INVALID_ARGUMENT);
    points[3].x = -1e8;
    assert_brush_refused(hull, SCREE_OUT_OF_RANGE);
}

TEST(unsound_planes_are_refused)
{
    const struct {
        scree_plane last;
        scree_status code;
    } cases[] = {
        {{{1, 1, 0}, 1}, SCREE_BAD_DATA},  /* endless */
        {{{1, 1, 1}, -1}, SCREE_BAD_DATA}, /* empty */
        {{{1, 1, 1}, 0}, SCREE_BAD_DATA},  /* a point */
        {{{0, 0, 0}, 1}, SCREE_BAD_DATA},
        {{{1, NAN, 1}, 1}, SCREE_INVALID_ARGUMENT},
        {{{1, 1, 1}, INFINITY}, SCREE_INVALID_ARGUMENT},
        {{{1, 1, 1}, SCREE_LEVEL_LIMIT + 1}, SCREE_OUT_OF_RANGE},
        {{{1e-300, 1e-300, 1e-300}, 1e300}, SCREE_OUT_OF_RANGE},
    };
    scree_plane planes[4] = {{{-1, 0, 0}, 0}, {{0, -1, 0}, 0}, {{0, 0, -1}, 0}};
    const scree_brush_desc corner = {.shape = SCREE_BRUSH_PLANES, .planes = planes, .count = 4};

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        planes[3] = cases[i].last;
        assert_brush_refused(corner, cases[i].code);
    }

    assert_refused_with(corner, planes, NULL, SCREE_INVALID_ARGUMENT);
    assert_refused_with(corner, count, 0, SCREE_BAD_DATA);
    assert_refused_with(corner, count, SCREE_MAX_BRUSH_FACES + 1, SCREE_OUT_OF_RANGE);
}

TEST(unsound_points_of_planes_are_refused)
{
    vec3 points[12] = {{0, 0, 0}, {0, 0, 1}, {0, 1, 0}, {0, 0, 0}, {1, 0, 0}, {0, 0, 1},
                       {0, 0, 0}, {0, 1, 0}, {1, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    scree_decimal decimals[3 * COUNT_OF(points)];
    const scree_brush_desc rounded = {
        .shape = SCREE_BRUSH_POINTS, .points = points, .count = 12, .volume = 1};
    const scree_brush_desc exact = {.shape = SCREE_BRUSH_POINTS, .decimals = decimals, .count = 12};
    scree_world *level = new_level(NULL);

    for (size_t i = 0; i < COUNT_OF(decimals); i++)
        decimals[i] = (scree_decimal){(int64_t)component(points[i / 3], (int)(i % 3)) * 1000, 3};

    /* As they stand, both are the same tetrahedron. */
    add_brush(level, rounded);
    assert_near(survey_update(level).volume, 1.0 / 6, 1e-9);
    add_brush(level, exact);
    assert_int_equal(survey_update(level).triangle_count, 0);
    finish_level(level);

    assert_refused_with(rounded, points, NULL, SCREE_INVALID_ARGUMENT);
    assert_refused_with(rounded, count, 11, SCREE_INVALID_ARGUMENT);
    points[11] = (vec3){2, -1, 0};
    assert_brush_refused(rounded, SCREE_BAD_DATA);
    points[11].z = NAN;
    assert_brush_refused(rounded, SCREE_INVALID_ARGUMENT);

    decimals[35] = (scree_decimal){1, SCREE_MAX_DECIMAL_PLACES + 1};
    assert_brush_refused(exact, SCREE_OUT_OF_RANGE);
    decimals[35] = (scree_decimal){INT64_MIN, 0};
    assert_brush_refused(exact, SCREE_OUT_OF_RANGE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_world_and_a_map_are_refused),
        cmocka_unit_test(null_pointers_are_refused),
        cmocka_unit_test(a_level_with_unsound_options_is_refused),
        cmocka_unit_test(unknown_brushes_are_refused),
        cmocka_unit_test(the_brush_of_an_edit_can_only_be_removed),
        cmocka_unit_test(unsound_operations_and_styles_are_refused),
        cmocka_unit_test(unsound_transforms_are_refused),
        cmocka_unit_test(unsound_primitives_are_refused),
        cmocka_unit_test(unsound_hulls_are_refused),
        cmocka_unit_test(unsound_planes_are_refused),
        cmocka_unit_test(unsound_points_of_planes_are_refused),
    };

    return RUN_TESTS(tests);
}
