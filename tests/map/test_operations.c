/* What each operation, shape and fill rule does, on shapes whose answers are known exactly. */

#include "core/trig.h"
#include "support/map/maps.h"
#include "support/map/soundness.h"
#include "support/mirror.h"

#include <math.h>

static const double step = SCREE_MAP_DEFAULT_RESOLUTION;

static scree_amount amount_of(const scree_edit_result *result, uint32_t material)
{
    scree_amount found = {0};

    for (uint32_t i = 0; i < result->amount_count; i++) {
        assert_true(i == 0 || result->amounts[i - 1].material < result->amounts[i].material);

        if (result->amounts[i].material == material)
            found = result->amounts[i];
    }

    return found;
}

static void assert_amount(const scree_edit_result *result, uint32_t material, double removed, double added)
{
    assert_near(amount_of(result, material).removed, removed, 0);
    assert_near(amount_of(result, material).added, added, 0);
}

static void assert_outline_counts(const scree_world *map, bool by_material, uint32_t polygons, uint32_t rings)
{
    map_outline outline = outline_of(map, by_material);

    assert_int_equal(outline.data.polygon_count, polygons);
    assert_int_equal(outline.data.ring_count, rings);
    scree_outline_destroy(outline.handle);
}

TEST(a_new_map_is_empty)
{
    scree_world *map = new_map(NULL);

    assert_near(area_of(map), 0, 0);
    assert_near(map_info_of(map).resolution, 1.0 / 1024, 0);
    assert_int_equal(material_at(map, 0, 0), EMPTY);
    assert_outline_counts(map, true, 0, 0);
    finish_map(map);
}

/* A square of material 1 lies from x = -6 to 4, and a brush of material 2 from 0 to 8. Both are 10 high. */
typedef struct overlap_case {
    int32_t op;
    int32_t outside_brush, in_both, outside_square;
} overlap_case;

static void check_overlap(overlap_case expected, bool square_is_indestructible)
{
    scree_world *map = new_map(NULL);
    apply_edit(map, with_material(1, rect_edit(SCREE_ADD, -6, -5, 4, 5)));

    if (square_is_indestructible) {
        make_indestructible(map, 1);
        expected.outside_brush = expected.in_both = 1;
    }

    scree_edit_result result = apply_edit(map, with_material(2, rect_edit(expected.op, 0, -5, 8, 5)));
    double removed = 60 * (expected.outside_brush != 1) + 40 * (expected.in_both != 1);
    double added = 40 * (expected.in_both == 2) + 40 * (expected.outside_square == 2);

    assert_int_equal(material_at(map, -3, 1), expected.outside_brush);
    assert_int_equal(material_at(map, 2, 1), expected.in_both);
    assert_int_equal(material_at(map, 6, 1), expected.outside_square);

    assert_int_equal(result.has_changed, removed + added > 0);
    assert_int_equal(result.amount_count, (removed > 0) + (added > 0));
    assert_amount(&result, 1, removed, 0);
    assert_amount(&result, 2, 0, added);
    assert_near(area_of(map), 100 - removed + added, 0);
    finish_map(map);
}

static const overlap_case overlap_cases[] = {
    {SCREE_ADD, 1, 2, 2},     {SCREE_SUBTRACT, 1, EMPTY, EMPTY}, {SCREE_INTERSECT, EMPTY, 1, EMPTY},
    {SCREE_XOR, 1, EMPTY, 2}, {SCREE_PAINT, 1, 2, EMPTY},
};

TEST(each_operation_changes_what_it_says_and_reports_the_amounts)
{
    for (size_t i = 0; i < COUNT_OF(overlap_cases); i++)
        check_overlap(overlap_cases[i], false);
}

TEST(no_operation_changes_an_indestructible_material)
{
    for (size_t i = 0; i < COUNT_OF(overlap_cases); i++)
        check_overlap(overlap_cases[i], true);
}

TEST(a_material_setting_holds_for_the_edits_queued_after_it)
{
    scree_world *map = new_map(NULL);
    scree_material read_back;

    queue_edit(map, with_material(3, rect_edit(SCREE_ADD, 0, 0, 30, 10)));
    queue_edit(map, rect_edit(SCREE_SUBTRACT, 0, 0, 10, 10));
    make_indestructible(map, 3);
    queue_edit(map, rect_edit(SCREE_SUBTRACT, 10, 0, 20, 10));
    assert_ok(scree_world_set_material(map, 3, &(scree_material){.color = 0x11223344}, NULL));
    queue_edit(map, rect_edit(SCREE_SUBTRACT, 20, 0, 30, 10));
    update_world(map);

    assert_int_equal(material_at(map, 15, 5), 3);
    assert_near(area_of(map), 100, 0);

    assert_ok(scree_world_get_material(map, 3, &read_back, NULL));
    assert_true(!read_back.indestructible && read_back.color == 0x11223344);
    finish_map(map);
}

TEST(the_material_count_follows_the_highest_that_was_set_or_placed)
{
    scree_world *map = new_map(NULL);

    make_indestructible(map, 4);
    assert_int_equal(world_info_of(map).material_count, 5);

    apply_edit(map, with_material(SCREE_MAX_MATERIALS - 1, circle_edit(SCREE_ADD, 0, 0, 1)));
    assert_int_equal(material_at(map, 0.5, 0.5), SCREE_MAX_MATERIALS - 1);
    assert_map_is_sound(map);

    apply_edit(map, circle_edit(SCREE_SUBTRACT, 0, 0, 2));
    assert_int_equal(world_info_of(map).material_count, SCREE_MAX_MATERIALS);
    finish_map(map);
}

TEST(intersect_clears_the_farthest_chunks_too)
{
    scree_world *map = new_map(NULL);

    apply_edit(map, rect_edit(SCREE_ADD, 0, 0, 10, 10));
    apply_edit(map, rect_edit(SCREE_ADD, -900000, 900000, -899990, 900010));

    scree_edit_result result = apply_edit(map, rect_edit(SCREE_INTERSECT, 0, 0, 5, 10));
    assert_amount(&result, 0, 150, 0);
    assert_true(result.bounds.min.x <= -900000 && result.bounds.max.x >= 10);

    apply_edit(map, rect_edit(SCREE_INTERSECT, 3, 3, 3, 3));
    assert_near(area_of(map), 0, 0);
    finish_map(map);
}

static double regular_polygon_area(double radius, uint32_t sides)
{
    return sides * radius * radius * sin(RADIANS_PER_TURN / sides) / 2;
}

TEST(a_circle_is_a_regular_polygon_with_a_corner_on_the_x_axis)
{
    const uint32_t segment_counts[] = {0, 3, 4, 5, 100, SCREE_MAX_SEGMENTS};

    for (size_t i = 0; i < COUNT_OF(segment_counts); i++) {
        scree_world *map = new_map(NULL);
        uint32_t sides = segment_counts[i] ? segment_counts[i] : 32;

        apply_edit(map, (scree_edit){.at = {3, 4, 99}, .radius = 50, .segments = segment_counts[i]});
        assert_near(area_of(map), regular_polygon_area(50, sides), 50 * RADIANS_PER_TURN * step);
        assert_near(world_info_of(map).bounds.max.x, 53, 0);
        finish_map(map);
    }
}

TEST(a_capsule_is_a_circle_drawn_out_along_a_line)
{
    const scree_vec3 ends[] = {{30, 40, 0}, {-50, 0, 0}, {0, 50, 0}, {0, 0, 0}};

    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        scree_world *map = new_map(NULL);
        double length = hypot(ends[i].x, ends[i].y);

        apply_edit(map, (scree_edit){.shape = SCREE_CAPSULE, .to = ends[i], .radius = 5});
        assert_near(area_of(map), regular_polygon_area(5, 32) + 10 * length, 132 * step);
        assert_int_equal(material_at(map, ends[i].x, ends[i].y), 0);
        finish_map(map);
    }
}

TEST(a_rectangle_takes_any_two_opposite_corners)
{
    scree_world *map = new_map(NULL);

    apply_edit(map, rect_edit(SCREE_ADD, 7, 1, 2, 4));
    assert_near(area_of(map), 15, 0);
    assert_false(apply_edit(map, rect_edit(SCREE_ADD, 7, 4, 2, 1)).has_changed);

    apply_edit(map, rect_edit(SCREE_XOR, 2, 4, 7, 1));
    assert_near(area_of(map), 0, 0);
    finish_map(map);
}

TEST(fill_rules_choose_by_winding_number)
{
    /* Windings: 1 over an area of 15, 2 over an area of 1, and -1 over an area of 4. */
    static const scree_vec2 points[] = {{0, 0}, {4, 0}, {4, 4}, {0, 4}, {1, 1}, {2, 1},
                                        {2, 2}, {1, 2}, {5, 0}, {5, 2}, {7, 2}, {7, 0}};
    static const uint32_t ring_sizes[] = {4, 4, 4};
    static const double areas[] = {
        [SCREE_EVEN_ODD] = 19, [SCREE_NON_ZERO] = 20, [SCREE_POSITIVE] = 16, [SCREE_NEGATIVE] = 4};

    for (int32_t rule = SCREE_EVEN_ODD; rule <= SCREE_NEGATIVE; rule++) {
        scree_world *map = new_map(NULL);
        scree_edit edit = polygon_edit(SCREE_ADD, points, COUNT_OF(points));

        edit.ring_sizes = ring_sizes;
        edit.ring_count = COUNT_OF(ring_sizes);
        edit.fill_rule = rule;

        apply_edit(map, edit);
        assert_near(area_of(map), areas[rule], 0);
        finish_map(map);
    }
}

TEST(a_star_that_always_turns_left_is_not_taken_for_convex)
{
    static const scree_vec2 star[] = {{20, 30}, {14, 12}, {30, 23}, {10, 23}, {26, 12}};
    scree_world *map = new_map(NULL);

    apply_edit(map, polygon_edit(SCREE_ADD, star, COUNT_OF(star)));
    assert_int_equal(material_at(map, 20, 20), EMPTY);
    assert_outline_counts(map, false, 5, 5);
    finish_map(map);
}

TEST(a_shape_without_area_changes_nothing)
{
    static const scree_vec2 line[] = {{1, 1}, {5, 5}, {3, 3}, {3, 3}};
    const scree_edit edits[] = {
        circle_edit(SCREE_XOR, 2, 2, step / 8),
        rect_edit(SCREE_XOR, 1, 1, 1, 20),
        polygon_edit(SCREE_XOR, line, COUNT_OF(line)),
    };

    scree_world *map = new_map(NULL);
    apply_edit(map, rect_edit(SCREE_ADD, 0, 0, 4, 4));

    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        assert_false(apply_edit(map, edits[i]).has_changed);
        assert_near(area_of(map), 16, 0);
    }

    finish_map(map);
}

TEST(an_outline_joins_materials_unless_asked_not_to)
{
    scree_world *map = new_map(NULL);

    apply_edit(map, with_material(7, rect_edit(SCREE_ADD, -10, -10, 10, 10)));
    apply_edit(map, with_material(2, circle_edit(SCREE_PAINT, 0, 0, 5)));

    assert_outline_counts(map, false, 1, 1);
    assert_outline_counts(map, true, 2, 3);

    map_outline outline = outline_of(map, false);
    finish_map(map);

    assert_int_equal(outline.data.polygons[0].material, 0);
    assert_int_equal(outline.data.point_count, 4);
    scree_outline_destroy(outline.handle);
}

TEST(a_hole_may_touch_its_outline)
{
    static const scree_vec2 at_one_point[] = {{1, 6}, {4, 4}, {4, 8}};
    static const scree_vec2 on_to_the_far_side[] = {{4, 6}, {8, 5}, {11, 6}, {8, 7}};
    scree_world *map = new_map(NULL);

    apply_edit(map, rect_edit(SCREE_ADD, 1, 1, 11, 11));
    apply_edit(map, polygon_edit(SCREE_SUBTRACT, at_one_point, 3));
    assert_near(area_of(map), 94, 0);
    assert_outline_counts(map, false, 1, 2);
    assert_map_is_sound(map);

    apply_edit(map, polygon_edit(SCREE_SUBTRACT, on_to_the_far_side, 4));
    assert_near(area_of(map), 87, 0);
    assert_outline_counts(map, false, 2, 2);
    finish_map(map);
}

TEST(a_cut_wholly_inside_a_chunk_makes_a_hole_that_can_hold_an_island)
{
    scree_world *map = new_map(NULL);

    apply_edit(map, rect_edit(SCREE_ADD, 1, 1, 101, 101));
    apply_edit(map, rect_edit(SCREE_SUBTRACT, 40, 40, 60, 60));
    assert_outline_counts(map, false, 1, 2);
    assert_map_is_sound(map);

    apply_edit(map, rect_edit(SCREE_ADD, 45, 45, 55, 55));
    apply_edit(map, rect_edit(SCREE_SUBTRACT, 49, 49, 51, 51));
    assert_outline_counts(map, false, 2, 4);
    assert_int_equal(world_info_of(map).chunk_count, 1);
    assert_near(area_of(map), 10000 - 400 + 100 - 4, 0);
    finish_map(map);
}

TEST(the_resolution_is_rounded_down_to_a_power_of_two)
{
    scree_world *map = new_map(&(scree_map_desc){.resolution = 0.9});

    assert_near(map_info_of(map).resolution, 0.5, 0);
    apply_edit(map, rect_edit(SCREE_ADD, -0.2, -0.3, 1.3, 2.2));
    assert_near(area_of(map), 1.5 * 2.5, 0);
    finish_map(map);
}

/* A chunk may count its repeats from its own corner, so whole repeats are of no account. */
static void assert_uvs_follow_the_world(scree_world *map, double scale)
{
    mirror chunks = mirror_create(map);

    for (const mirrored_chunk *chunk = NULL; mirror_next(&chunks, &chunk);) {
        scree_mesh_data mesh = mesh_data_of(chunk->mesh);
        scree_vec2 first = mesh_vertex(&mesh, 0);
        scree_vec2 repeats = {round(mesh.uvs[0] - first.x * scale), round(mesh.uvs[1] - first.y * scale)};

        for (size_t i = 0; i < mesh.vertex_count; i++) {
            assert_near(mesh.uvs[2 * i], mesh_vertex(&mesh, i).x * scale + repeats.x, 1e-3);
            assert_near(mesh.uvs[2 * i + 1], mesh_vertex(&mesh, i).y * scale + repeats.y, 1e-3);
        }
    }

    mirror_destroy(&chunks);
}

TEST(uvs_stay_put_through_edits_splits_and_merges)
{
    scree_world *map = new_map(&(scree_map_desc){.uv_scale = 0.3});
    edit_source source = landscape_edits(1);

    for (int round = 0; round < 10; round++) {
        apply_random_edits(map, &source, 20);
        assert_uvs_follow_the_world(map, 0.3);
    }

    apply_edit(map, circle_edit(SCREE_ADD, 0, 0, 120));
    settle_map(map);
    assert_uvs_follow_the_world(map, 0.3);
    finish_map(map);
}

static scree_world *new_scattered_map(const scree_scatter_desc *desc)
{
    scree_world *map = new_map(NULL);

    assert_ok(scree_map_scatter(map, desc, NULL));
    update_world(map);
    return map;
}

TEST(scattering_follows_its_seed_and_its_box)
{
    scree_scatter_desc desc = {
        .min = {-50, 100}, .max = {50, 300}, .circles = 30, .min_size = 1, .max_size = 4, .material = 2};

    scree_world *map = new_scattered_map(&desc);
    scree_world *twin = new_scattered_map(&desc);
    desc.seed++;
    scree_world *other = new_scattered_map(&desc);

    assert_int_equal(hash_of(map), hash_of(twin));
    assert_int_not_equal(hash_of(map), hash_of(other));

    scree_world_info info = world_info_of(map);
    assert_true(info.bounds.min.x >= -54 && info.bounds.max.x <= 54);
    assert_true(info.bounds.min.y >= 96 && info.bounds.max.y <= 304);
    assert_int_equal(info.material_count, 3);

    finish_map(map);
    finish_map(twin);
    finish_map(other);
}

TEST(the_default_scatter_is_a_thousand_shapes)
{
    scree_world *map = new_scattered_map(NULL);
    uint32_t count = 0;

    for (scree_edit_result result; scree_world_next_result(map, &result);)
        count++;

    assert_int_equal(count, 1000);
    assert_in_range(area_of(map), 5000 * 5000 / 2, 5600 * 5600);
    finish_map(map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_map_is_empty),
        cmocka_unit_test(each_operation_changes_what_it_says_and_reports_the_amounts),
        cmocka_unit_test(no_operation_changes_an_indestructible_material),
        cmocka_unit_test(a_material_setting_holds_for_the_edits_queued_after_it),
        cmocka_unit_test(the_material_count_follows_the_highest_that_was_set_or_placed),
        cmocka_unit_test(intersect_clears_the_farthest_chunks_too),
        cmocka_unit_test(a_circle_is_a_regular_polygon_with_a_corner_on_the_x_axis),
        cmocka_unit_test(a_capsule_is_a_circle_drawn_out_along_a_line),
        cmocka_unit_test(a_rectangle_takes_any_two_opposite_corners),
        cmocka_unit_test(fill_rules_choose_by_winding_number),
        cmocka_unit_test(a_star_that_always_turns_left_is_not_taken_for_convex),
        cmocka_unit_test(a_shape_without_area_changes_nothing),
        cmocka_unit_test(an_outline_joins_materials_unless_asked_not_to),
        cmocka_unit_test(a_hole_may_touch_its_outline),
        cmocka_unit_test(a_cut_wholly_inside_a_chunk_makes_a_hole_that_can_hold_an_island),
        cmocka_unit_test(the_resolution_is_rounded_down_to_a_power_of_two),
        cmocka_unit_test(uvs_stay_put_through_edits_splits_and_merges),
        cmocka_unit_test(scattering_follows_its_seed_and_its_box),
        cmocka_unit_test(the_default_scatter_is_a_thousand_shapes),
    };

    return RUN_TESTS(tests);
}
