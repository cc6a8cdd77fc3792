/* NULL, NaN, values out of range and calls out of turn: each is an error with words. */

#include "support/fracture/breaking.h"

#include <stdlib.h>

static scree_error error;
static scree_context *context;
static scree_solid *cube;
static scree_pattern *pattern;

#define assert_fails(call, code) (assert_int_equal(call, code), assert_error(&error, code))
#define assert_gives_nothing(call, code) (assert_false(call), assert_error(&error, code))

#define assert_pattern_is_refused(code, ...) \
    assert_gives_nothing(scree_pattern_create(context, &(scree_pattern_desc){__VA_ARGS__}, &error), code)

#define assert_hit_is_refused(code, ...)                                                                     \
    (assert_gives_nothing(scree_fracture_create(cube, pattern, &(scree_fracture_desc){__VA_ARGS__}, &error), \
                          code),                                                                             \
     assert_gives_nothing(scree_fracture_begin(cube, pattern, &(scree_fracture_desc){__VA_ARGS__}, &error),  \
                          code))

enum {
    INVALID = SCREE_INVALID_ARGUMENT,
    OUT_OF_RANGE = SCREE_OUT_OF_RANGE
};

static const scree_plane level = {{0, 1, 0}, 0.5};

TEST(a_null_handle_is_an_error)
{
    scree_fracture *fracture = scree_fracture_create(cube, pattern, NULL, NULL);

    assert_gives_nothing(scree_pattern_create(NULL, NULL, &error), INVALID);
    assert_gives_nothing(scree_pattern_load(NULL, "", 1, &error), INVALID);
    assert_gives_nothing(scree_pattern_load(context, NULL, 64, &error), INVALID);
    assert_gives_nothing(scree_pattern_save(NULL, NULL, 0, &error), INVALID);
    assert_gives_nothing(scree_pattern_hash(NULL, &error), INVALID);
    assert_gives_nothing(scree_fracture_create(NULL, pattern, NULL, &error), INVALID);
    assert_gives_nothing(scree_fracture_create(cube, NULL, NULL, &error), INVALID);
    assert_gives_nothing(scree_fracture_begin(NULL, pattern, NULL, &error), INVALID);
    assert_gives_nothing(scree_fracture_begin(cube, NULL, NULL, &error), INVALID);
    assert_gives_nothing(scree_fracture_prepare(NULL, &error), INVALID);
    assert_gives_nothing(scree_solid_from_piece(context, NULL, &error), INVALID);
    assert_gives_nothing(scree_solid_from_piece(NULL, result_of(fracture).pieces[0], &error), INVALID);
    assert_gives_nothing(scree_piece_from_solid(NULL, &error), INVALID);

    assert_fails(scree_fracture_run_job(NULL, 0, &error), INVALID);
    assert_fails(scree_fracture_finish(NULL, &error), INVALID);
    assert_fails(scree_fracture_get_result(NULL, &(scree_fracture_result){0}, &error), INVALID);
    assert_fails(scree_fracture_get_result(fracture, NULL, &error), INVALID);

    scree_pattern_destroy(NULL);
    scree_fracture_destroy(NULL);
    scree_fracture_destroy(fracture);
}

TEST(a_seeded_pattern_needs_sensible_settings)
{
    assert_pattern_is_refused(INVALID, .kind = -1);
    assert_pattern_is_refused(INVALID, .kind = SCREE_PATTERN_CELLS + 1);
    assert_pattern_is_refused(OUT_OF_RANGE, .count = SCREE_MAX_CELLS + 1);
    assert_pattern_is_refused(INVALID, .solid = cube, .at.y = NAN);
    assert_pattern_is_refused(INVALID, .kind = SCREE_PATTERN_RADIAL, .axis.x = NAN);
    assert_pattern_is_refused(INVALID, .kind = SCREE_PATTERN_SPLINTERS, .axis.z = INFINITY);
    assert_pattern_is_refused(INVALID, .bounds = {{0, 0, 0}, {1, NAN, 1}});
    assert_pattern_is_refused(INVALID, .bounds = {{0, 0, 0}, {1, INFINITY, 1}});
    assert_pattern_is_refused(INVALID, .bounds = {{0, 0, 0}, {1, -1, 1}});
}

static void assert_third_site_is_refused(vec3 third)
{
    const vec3 sites[] = {{0, 1, 2}, {1, 1, 1}, third, {3, 3, 3}};
    scree_pattern_desc cells = sites_pattern(sites, COUNT_OF(sites));

    assert_null(scree_pattern_create(context, &cells, &error));
    assert_int_equal(error.element, 2);
    assert_error(&error, INVALID);
}

TEST(a_bad_or_repeated_site_is_named)
{
    assert_third_site_is_refused((vec3){0, 1, 2});
    assert_third_site_is_refused((vec3){-0.0, 1, 2});
    assert_third_site_is_refused((vec3){0, NAN, 0});
    assert_third_site_is_refused((vec3){0, 0, -INFINITY});

    assert_pattern_is_refused(INVALID, .kind = SCREE_PATTERN_SITES, .site_count = 2);
    assert_pattern_is_refused(INVALID, .kind = SCREE_PATTERN_SITES, .sites = &level.normal);
    assert_pattern_is_refused(OUT_OF_RANGE, .kind = SCREE_PATTERN_SITES, .sites = &level.normal,
                              .site_count = SCREE_MAX_CELLS + 1);
}

static void assert_second_plane_is_refused(scree_plane second)
{
    const scree_plane planes[] = {level, second};

    for (int32_t kind = SCREE_PATTERN_PLANES; kind <= SCREE_PATTERN_CELLS; kind++) {
        scree_pattern_desc cells = {
            .kind = kind, .planes = planes, .plane_count = 2, .cell_sizes = &(uint32_t){2}, .cell_count = 1};

        assert_null(scree_pattern_create(context, &cells, &error));
        assert_int_equal(error.element, 1);
        assert_error(&error, INVALID);
    }
}

TEST(a_bad_plane_is_named)
{
    assert_second_plane_is_refused((scree_plane){{0, 0, 0}, 1});
    assert_second_plane_is_refused((scree_plane){{0, NAN, 1}, 1});
    assert_second_plane_is_refused((scree_plane){{0, 0, 1}, INFINITY});

    assert_pattern_is_refused(INVALID, .kind = SCREE_PATTERN_PLANES, .plane_count = 1);
    assert_pattern_is_refused(OUT_OF_RANGE, .kind = SCREE_PATTERN_PLANES, .planes = &level,
                              .plane_count = SCREE_MAX_PLANES + 1);
}

TEST(a_normal_may_have_any_length)
{
    static const double lengths[] = {1e-300, 1e-20, 1e20, 1e300};

    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        scree_plane plane = {{0, lengths[i], 0}, lengths[i] / 4};
        assert_near(finish_breakage(break_solid(cube, planes_pattern(&plane, 1), NULL)).least_volume, 0.25,
                    1e-6);
    }
}

TEST(the_sizes_of_convex_cells_must_match_their_planes)
{
    scree_pattern_desc cells = {
        .kind = SCREE_PATTERN_CELLS, .planes = &level, .plane_count = 1, .cell_count = 1};
    assert_gives_nothing(scree_pattern_create(context, &cells, &error), INVALID);

    cells.cell_sizes = &(uint32_t){2};
    assert_gives_nothing(scree_pattern_create(context, &cells, &error), INVALID);

    cells.cell_count = SCREE_MAX_CELLS + 1;
    assert_gives_nothing(scree_pattern_create(context, &cells, &error), OUT_OF_RANGE);
}

TEST(as_many_planes_as_are_allowed_slice_or_bound_a_cell)
{
    scree_plane planes[SCREE_MAX_PLANES + 1];

    for (uint32_t i = 0; i < COUNT_OF(planes); i++)
        planes[i] = (scree_plane){{1, 0, 0}, (i + 1.0) / (SCREE_MAX_PLANES + 1)};

    scree_pattern_desc cells = planes_pattern(planes, SCREE_MAX_PLANES);
    assert_int_equal(finish_breakage(break_solid(cube, cells, NULL)).pieces, SCREE_MAX_PLANES + 1);

    cells.kind = SCREE_PATTERN_CELLS;
    cells.cell_sizes = &cells.plane_count;
    cells.cell_count = 1;
    assert_int_equal(finish_breakage(break_solid(cube, cells, NULL)).pieces, 2);

    cells.plane_count++;
    assert_gives_nothing(scree_pattern_create(context, &cells, &error), OUT_OF_RANGE);
}

TEST(planes_that_make_too_many_cells_are_refused)
{
    scree_plane planes[3 * 50];

    for (uint32_t i = 0; i < COUNT_OF(planes); i++)
        planes[i] = (scree_plane){{i % 3 == 0, i % 3 == 1, i % 3 == 2}, (i + 1.0) / (3 * 50 + 1)};

    scree_pattern_desc cells = planes_pattern(planes, COUNT_OF(planes));
    scree_pattern *grid = scree_pattern_create(context, &cells, &error);

    assert_gives_nothing(scree_fracture_create(cube, grid, NULL, &error), OUT_OF_RANGE);
    scree_pattern_destroy(grid);
}

TEST(a_hit_needs_finite_numbers)
{
    assert_hit_is_refused(INVALID, .at.x = NAN);
    assert_hit_is_refused(INVALID, .at.z = INFINITY);
    assert_hit_is_refused(INVALID, .rotation = {0, 0, NAN, 1});
    assert_hit_is_refused(INVALID, .scale.y = NAN);
    assert_hit_is_refused(INVALID, .scale.y = INFINITY);
    assert_hit_is_refused(INVALID, .radius = NAN);
    assert_hit_is_refused(INVALID, .inside_uv_scale = NAN);
    assert_hit_is_refused(INVALID, .roughness = NAN);
    assert_hit_is_refused(INVALID, .min_volume = NAN);
}

TEST(a_hit_needs_numbers_in_their_range)
{
    assert_hit_is_refused(INVALID, .scale.x = -1);
    assert_hit_is_refused(INVALID, .radius = -1);
    assert_hit_is_refused(INVALID, .min_volume = -1);
    assert_hit_is_refused(INVALID, .roughness = -0.1);
    assert_hit_is_refused(OUT_OF_RANGE, .roughness = 1.1);
    assert_hit_is_refused(OUT_OF_RANGE, .inside_uv_scale = -1e300);
    assert_hit_is_refused(OUT_OF_RANGE, .inside_material = SCREE_MAX_MATERIALS);
    assert_hit_is_refused(OUT_OF_RANGE, .hull_vertices = 7);
    assert_hit_is_refused(OUT_OF_RANGE, .hull_vertices = SCREE_MAX_HULL_VERTICES + 1);
}

TEST(a_placement_of_any_size_is_refused_or_gives_sound_pieces)
{
    static const double sizes[] = {1e-300, 1e-40, 1e-12, 1e12, 1e40, 1e300};

    for (size_t i = 0; i < 3 * COUNT_OF(sizes); i++) {
        double size = sizes[i / 3];
        const scree_fracture_desc hits[] = {{.at = {size, 0.5, 0.5}},
                                            {.at = {0.5, 0.5, 0.5}, .scale = {size, size, size}},
                                            {.scale.y = size}};
        scree_fracture *fracture = scree_fracture_create(cube, pattern, &hits[i % 3], &error);

        if (fracture)
            assert_pieces_are_sound(cube, &hits[i % 3], fracture);

        assert_error(&error, fracture ? SCREE_OK : OUT_OF_RANGE);
        scree_fracture_destroy(fracture);
    }
}

TEST(sites_that_are_a_mere_speck_beside_the_solid_are_refused)
{
    static const vec3 sites[] = {{0.5, 0.5, 0.5}, {0.5 + 1e-12, 0.5, 0.5}};
    scree_pattern *speck = new_pattern(sites_pattern(sites, 2));

    assert_gives_nothing(scree_fracture_create(cube, speck, NULL, &error), OUT_OF_RANGE);
    scree_pattern_destroy(speck);
}

TEST(convex_cells_cannot_be_rough)
{
    scree_pattern *cells = new_pattern((scree_pattern_desc){.kind = SCREE_PATTERN_CELLS,
                                                            .planes = &level,
                                                            .plane_count = 1,
                                                            .cell_sizes = &(uint32_t){1},
                                                            .cell_count = 1});

    assert_gives_nothing(scree_fracture_create(cube, cells, &(scree_fracture_desc){.roughness = 0.5}, &error),
                         SCREE_UNSUPPORTED);
    scree_pattern_destroy(cells);
}

TEST(calls_out_of_turn_are_errors_that_do_no_harm)
{
    scree_fracture *fracture = scree_fracture_begin(cube, pattern, NULL, NULL);
    scree_fracture_result result;

    assert_fails(scree_fracture_run_job(fracture, 0, &error), SCREE_BAD_STATE);
    assert_fails(scree_fracture_get_result(fracture, &result, &error), SCREE_BAD_STATE);

    uint32_t count = scree_fracture_prepare(fracture, NULL);
    assert_fails(scree_fracture_run_job(fracture, count, &error), OUT_OF_RANGE);
    assert_ok(scree_fracture_run_job(fracture, 0, NULL));
    assert_fails(scree_fracture_run_job(fracture, 0, &error), SCREE_BAD_STATE);

    assert_ok(scree_fracture_finish(fracture, NULL));
    assert_fails(scree_fracture_run_job(fracture, 0, &error), SCREE_BAD_STATE);
    assert_int_equal(scree_fracture_prepare(fracture, NULL), 0);

    assert_int_equal(hash_and_destroy(fracture),
                     hash_and_destroy(scree_fracture_create(cube, pattern, NULL, NULL)));
}

TEST(a_patterns_save_that_is_cut_short_damaged_or_of_another_kind_is_refused)
{
    size_t size = scree_pattern_save(pattern, NULL, 0, NULL);
    size_t solid_size = scree_solid_save(cube, NULL, 0, NULL);
    uint8_t *save = test_allocate(size + solid_size, 1);

    assert_gives_nothing(scree_pattern_save(pattern, save, size - 1, &error), OUT_OF_RANGE);
    assert_int_equal(scree_pattern_save(pattern, save, size, NULL), size);

    for (size_t i = 0; i < size; i++) {
        assert_gives_nothing(scree_pattern_load(context, save, i, &error), SCREE_BAD_DATA);

        save[i] ^= 0x10;
        assert_null(scree_pattern_load(context, save, size, NULL));
        save[i] ^= 0x10;
    }

    scree_solid_save(cube, save, solid_size, NULL);
    assert_gives_nothing(scree_pattern_load(context, save, solid_size, &error), SCREE_BAD_DATA);
    free(save);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_null_handle_is_an_error),
        cmocka_unit_test(a_seeded_pattern_needs_sensible_settings),
        cmocka_unit_test(a_bad_or_repeated_site_is_named),
        cmocka_unit_test(a_bad_plane_is_named),
        cmocka_unit_test(a_normal_may_have_any_length),
        cmocka_unit_test(the_sizes_of_convex_cells_must_match_their_planes),
        cmocka_unit_test(as_many_planes_as_are_allowed_slice_or_bound_a_cell),
        cmocka_unit_test(planes_that_make_too_many_cells_are_refused),
        cmocka_unit_test(a_hit_needs_finite_numbers),
        cmocka_unit_test(a_hit_needs_numbers_in_their_range),
        cmocka_unit_test(a_placement_of_any_size_is_refused_or_gives_sound_pieces),
        cmocka_unit_test(sites_that_are_a_mere_speck_beside_the_solid_are_refused),
        cmocka_unit_test(convex_cells_cannot_be_rough),
        cmocka_unit_test(calls_out_of_turn_are_errors_that_do_no_harm),
        cmocka_unit_test(a_patterns_save_that_is_cut_short_damaged_or_of_another_kind_is_refused),
    };

    context = scree_context_create(SCREE_API_VERSION, NULL, NULL);
    cube = solid_of_shape(context, shape_cube(1));
    pattern = scree_pattern_create(context, NULL, NULL);

    int status = RUN_TESTS(tests);

    scree_pattern_destroy(pattern);
    scree_solid_destroy(cube);
    scree_context_destroy(context);
    return status;
}
