/* Seeded random edits, judged by GEOS on the fine grid and by winding numbers where rounding bites. */

#include "support/map/maps.h"
#include "support/map/oracle.h"
#include "support/map/soundness.h"

#include <math.h>

enum {
    MATERIAL_COUNT = 3,
    PROBES_PER_EDIT = 30,
};

/* What GEOS makes of the same edits. */
typedef struct model {
    GEOSGeometry *materials[MATERIAL_COUNT];
} model;

/* The part of the shape that an edit fills with its material. */
static GEOSGeometry *filled_part(const model *expected, int32_t op, const GEOSGeometry *shape)
{
    if (op == SCREE_SUBTRACT || op == SCREE_INTERSECT)
        return oracle_empty();

    GEOSGeometry *part = GEOSGeom_clone(shape);

    for (size_t i = 0; op != SCREE_ADD && i < MATERIAL_COUNT; i++)
        oracle_apply(&part, SCREE_SUBTRACT, expected->materials[i]);

    if (op == SCREE_PAINT)
        oracle_apply(&part, SCREE_XOR, shape);

    return part;
}

static void edit_model(model *expected, const scree_edit *edit)
{
    GEOSGeometry *shape = oracle_from_edit(edit);
    GEOSGeometry *filled = filled_part(expected, edit->op, shape);

    for (size_t i = 0; i < MATERIAL_COUNT; i++)
        oracle_apply(&expected->materials[i], edit->op == SCREE_INTERSECT ? edit->op : SCREE_SUBTRACT, shape);

    oracle_apply(&expected->materials[edit->material], SCREE_ADD, filled);
    GEOSGeom_destroy(filled);
    GEOSGeom_destroy(shape);
}

static void assert_membership(const scree_world *map, int32_t material, const GEOSGeometry *expected,
                              edit_source *source)
{
    GEOSGeometry *border = GEOSBoundary(expected);

    for (int i = 0; i < 300; i++) {
        scree_vec2 at = next_point(source);
        GEOSGeometry *point = GEOSGeom_createPointFromXY(at.x, at.y);
        double to_border, to_solid;

        assert_that(GEOSDistance(border, point, &to_border) && GEOSDistance(expected, point, &to_solid));

        if (to_border > 4 * map_info_of(map).resolution)
            assert_int_equal(material_at(map, at.x, at.y) == material, to_solid == 0);

        GEOSGeom_destroy(point);
    }

    GEOSGeom_destroy(border);
}

static void compare_with_geos(uint64_t seed, uint32_t chunk_vertices, uint32_t edits_per_update)
{
    scree_world *map = new_map(&(scree_map_desc){.chunk_vertices = chunk_vertices});
    edit_source source = {.random = {seed}, .spread = 60, .size = 20, .material_count = MATERIAL_COUNT};
    model expected = {{oracle_empty(), oracle_empty(), oracle_empty()}};

    for (uint32_t i = 1; i <= 120; i++) {
        scree_edit edit = i % 50 == 0 ? circle_edit(SCREE_INTERSECT, 5, -3, 55) : next_edit(&source);

        queue_edit(map, edit);
        edit_model(&expected, &edit);

        if (i % edits_per_update == 0)
            update_world(map);
    }

    for (uint32_t material = 0; material < MATERIAL_COUNT; material++) {
        assert_true(oracle_area(expected.materials[material]) > 0);
        assert_map_matches_oracle(map, material, expected.materials[material]);
        assert_membership(map, (int32_t)material, expected.materials[material], &source);
        GEOSGeom_destroy(expected.materials[material]);
    }

    finish_map(map);
}

TEST(edit_sequences_agree_with_geos_in_area_and_membership)
{
    const uint32_t thresholds[] = {8, 64, UINT32_MAX};
    const uint32_t batch_sizes[] = {1, 8, 120};

    for (uint32_t seed = 0; seed < 9; seed++)
        compare_with_geos(seed, thresholds[seed % 3], batch_sizes[seed / 3]);
}

static int32_t material_after(const scree_edit *edit, int32_t before, bool is_inside)
{
    if (!is_inside)
        return edit->op == SCREE_INTERSECT ? EMPTY : before;

    bool fills = edit->op == SCREE_ADD || (edit->op == SCREE_XOR && before == EMPTY) ||
                 (edit->op == SCREE_PAINT && before != EMPTY);

    if (fills)
        return (int32_t)edit->material;

    return edit->op == SCREE_INTERSECT ? before : EMPTY;
}

/* Applies an edit, and probes points that lie clear of both the old outline and the shape. */
static uint32_t apply_and_probe(scree_world *map, scree_edit edit, edit_source *source)
{
    /* The shape's corners round once, its crossings again, and each split or merge once more. */
    const double clearance = 4 * map_info_of(map).resolution;

    ring_storage storage;
    ring_set shape = rings_of_edit(&edit, &storage);
    map_outline before = outline_of(map, true);

    scree_vec2 points[PROBES_PER_EDIT];
    int32_t expected[PROBES_PER_EDIT];
    uint32_t count = 0;

    for (uint32_t i = 0; i < PROBES_PER_EDIT; i++) {
        scree_vec2 at = next_point(source);

        if (fmin(rings_distance(shape, at), rings_distance(rings_of_outline(&before.data), at)) < clearance)
            continue;

        bool is_inside = rings_contain(shape, edit.fill_rule, at);
        expected[count] = material_after(&edit, material_at(map, at.x, at.y), is_inside);
        points[count++] = at;
    }

    apply_edit(map, edit);

    for (uint32_t i = 0; i < count; i++)
        assert_int_equal(material_at(map, points[i].x, points[i].y), expected[i]);

    scree_outline_destroy(before.handle);
    return count;
}

/* The source counts in grid steps, as the map's resolution is 1. Returns the number of probes. */
static uint32_t check_every_edit(edit_source source, uint32_t chunk_vertices, uint32_t edit_count)
{
    scree_world *map = new_map(&(scree_map_desc){.resolution = 1, .chunk_vertices = chunk_vertices});
    uint32_t probe_count = 0;

    source.material_count = MATERIAL_COUNT;

    for (uint32_t i = 0; i < edit_count; i++) {
        probe_count += apply_and_probe(map, next_edit(&source), &source);
        assert_map_is_sound(map);
    }

    scree_world_destroy(map);
    return probe_count;
}

TEST(shapes_a_few_steps_wide_leave_a_sound_map)
{
    for (uint32_t seed = 0; seed < 60; seed++) {
        edit_source source = {.random = {seed}, .center = {100, 37}, .spread = 10, .size = 2 + seed % 9};
        assert_true(check_every_edit(source, seed % 4 ? 8 : 64, 40) > 0);
    }
}

TEST(coarse_shapes_across_the_origin_move_no_edge_far)
{
    for (uint32_t seed = 100; seed < 116; seed++) {
        edit_source source = {.random = {seed}, .spread = 60, .size = 50};
        assert_true(check_every_edit(source, seed % 2 ? 8 : 24, 50) > 300);
    }
}

TEST(shapes_on_the_corner_of_four_top_level_cells_leave_no_crack)
{
    for (uint32_t seed = 200; seed < 212; seed++) {
        edit_source source = {.random = {seed}, .center = {0x1p24, -0x3p24}, .spread = 8, .size = 12};
        assert_true(check_every_edit(source, seed % 2 ? 8 : 64, 40) > 0);
    }
}

TEST(shapes_in_the_corners_of_the_grid_leave_a_sound_map)
{
    const double far = SCREE_MAP_GRID_LIMIT - 90;

    for (uint32_t corner = 0; corner < 4; corner++) {
        scree_vec2 center = {corner & 1 ? far : -far, corner & 2 ? far : -far};
        edit_source source = {.random = {corner}, .center = center, .spread = 30, .size = 30};

        assert_true(check_every_edit(source, 8, 40) > 100);
    }
}

TEST(shapes_that_span_many_top_level_cells_leave_a_sound_map)
{
    for (uint32_t seed = 300; seed < 303; seed++) {
        edit_source source = {.random = {seed}, .spread = 0x1p26, .size = 0x1p26};
        assert_true(check_every_edit(source, 8U << seed % 4, 25) > 500);
    }
}

TEST(batches_on_a_coarse_grid_leave_a_sound_map)
{
    for (uint32_t seed = 0; seed < 40; seed++) {
        scree_world *map = new_map(&(scree_map_desc){.resolution = 1, .chunk_vertices = 8 + seed});
        edit_source source = {.random = {seed}, .spread = 40, .size = 5 + seed, .material_count = 2};

        for (int batch = 0; batch < 4; batch++) {
            queue_random_edits(map, &source, 50);
            update_world(map);
            assert_map_is_sound(map);
        }

        settle_map(map);
        finish_map(map);
    }
}

TEST(amounts_add_up_to_the_change_in_area_but_for_rounding)
{
    /* Splits and merges round edges outside any edit, so this map has none. */
    scree_world *map = new_map(&(scree_map_desc){.chunk_vertices = UINT32_MAX, .never_merge = true});
    edit_source source = landscape_edits(1);

    for (int i = 0; i < 300; i++) {
        double area = area_of(map);
        scree_edit_result result = apply_edit(map, next_edit(&source));

        for (uint32_t j = 0; j < result.amount_count; j++) {
            assert_true(result.amounts[j].added >= 0 && result.amounts[j].removed >= 0);
            area += result.amounts[j].added - result.amounts[j].removed;
        }

        /* An old edge that is bent to a rounded crossing sweeps a sliver, which no amount counts. */
        assert_near(area_of(map), area, 4 * source.size * SCREE_MAP_DEFAULT_RESOLUTION);
    }

    finish_map(map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edit_sequences_agree_with_geos_in_area_and_membership),
        cmocka_unit_test(shapes_a_few_steps_wide_leave_a_sound_map),
        cmocka_unit_test(coarse_shapes_across_the_origin_move_no_edge_far),
        cmocka_unit_test(shapes_on_the_corner_of_four_top_level_cells_leave_no_crack),
        cmocka_unit_test(shapes_in_the_corners_of_the_grid_leave_a_sound_map),
        cmocka_unit_test(shapes_that_span_many_top_level_cells_leave_a_sound_map),
        cmocka_unit_test(batches_on_a_coarse_grid_leave_a_sound_map),
        cmocka_unit_test(amounts_add_up_to_the_change_in_area_but_for_rounding),
    };

    return RUN_TESTS(tests);
}
