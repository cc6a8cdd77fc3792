/* What edits make of a terrain, and what they report. */

#include "support/terrain/terrains.h"

#include <math.h>

#define BALL_VOLUME(radius) (4.18879020478639 * (radius) * (radius) * (radius))

static scree_amount amount_of(scree_edit_result result, uint32_t material)
{
    for (uint32_t i = 0; i < result.amount_count; i++)
        if (result.amounts[i].material == material)
            return result.amounts[i];

    return (scree_amount){.material = material};
}

static double growth_of(scree_edit_result result)
{
    double growth = 0;

    for (uint32_t i = 0; i < result.amount_count; i++) {
        assert_true(i == 0 || result.amounts[i].material > result.amounts[i - 1].material);
        growth += result.amounts[i].added - result.amounts[i].removed;
    }

    return growth;
}

static double sound_volume(scree_world *terrain)
{
    return assert_sound_skin(survey_world(terrain, NULL)).volume;
}

static uint8_t two_layers(vec3 point)
{
    return point.y < -4 ? 2 : 1;
}

static scree_edit random_edit(random_stream *random, int32_t op, vec3 center, double spread, double size)
{
    scree_edit edit = ball_edit(op, random_point_near(random, center, spread), 0);

    edit.shape = (int32_t)random_below(random, 3);
    edit.to = random_point_near(random, edit.at, 2 * size);
    edit.radius = random_between(random, 0.1 * size, size);
    edit.material = random_below(random, 4);
    return edit;
}

TEST(amounts_add_up_to_the_change_in_the_mesh)
{
    const int32_t ops[] = {SCREE_ADD, SCREE_SUBTRACT, SCREE_XOR, SCREE_PAINT, SCREE_SMOOTH};
    scree_world *terrain = new_whole_terrain(
        within_cube(-18, 18, (scree_terrain_desc){.field = SCREE_FIELD_HILLS, .seed = 3, .cell_size = 0.75}));
    random_stream random = {1};
    double volume = sound_volume(terrain);
    uint32_t changed_count = 0;

    for (uint32_t i = 0; i < 100; i++) {
        if (i == 60)
            make_indestructible(terrain, 2);

        scree_edit edit = random_edit(&random, ops[i % COUNT_OF(ops)], (vec3){0}, 12, i % 7 ? 2 : 9);
        scree_edit_result result = apply_edit(terrain, edit);
        double growth = sound_volume(terrain) - volume;

        assert_near(growth_of(result), growth, 0.002 * fabs(growth) + 1e-4);
        assert_true(i < 60 || amount_of(result, 2).removed == 0);
        assert_true(result.has_changed || growth == 0);
        changed_count += result.has_changed;
        volume += growth;
    }

    assert_true(changed_count > 60);
    scree_world_destroy(terrain);
}

TEST(shapes_have_the_volumes_of_their_formulas)
{
    scree_world *terrain = new_terrain(&(scree_terrain_desc){.field = SCREE_FIELD_EMPTY, .cell_size = 0.5});
    scree_edit capsule = {.shape = SCREE_CAPSULE, .at = {100, 0, 0}, .to = {112, 16, 0}, .radius = 6};
    scree_edit shapes[] = {ball_edit(SCREE_ADD, (vec3){0.1, 0.2, 0.3}, 20), capsule,
                           cuboid_edit(SCREE_ADD, (vec3){-90, 7, 3}, (vec3){-70, -3, 8})};
    const double volumes[] = {BALL_VOLUME(20), BALL_VOLUME(6) * (1 + 2.5), 1000};

    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        double added = amount_of(apply_edit(terrain, with_material(5, shapes[i])), 5).added;

        assert_near(added, volumes[i], 0.005 * volumes[i]);
        shapes[i].op = SCREE_SUBTRACT;
        assert_near(amount_of(apply_edit(terrain, shapes[i]), 5).removed, added, 1e-6 * added);
    }

    scree_world_destroy(terrain);
}

TEST(a_dig_reports_each_layer_and_its_bounds)
{
    point_field ground = floor_field(20);

    ground.material = two_layers;

    scree_terrain_desc desc = field_desc(&ground);
    scree_world *terrain = new_terrain(&desc);
    scree_edit_result result = apply_edit(terrain, ball_edit(SCREE_SUBTRACT, (vec3){0, -4.5, 0}, 10));

    assert_int_equal(result.amount_count, 2);
    assert_near(amount_of(result, 1).removed, BALL_VOLUME(10) / 2, 20);
    assert_near(amount_of(result, 2).removed, BALL_VOLUME(10) / 2, 20);
    assert_near(result.bounds.min.y, -15, 0);
    assert_near(result.bounds.max.y, 6, 0);
    assert_near(result.bounds.max.x, 10.5, 0.5);
    scree_world_destroy(terrain);
}

TEST(adding_and_painting_over_solid_count_for_both_materials)
{
    const point_field ground = floor_field(0.5);
    scree_terrain_desc desc = within_cube(-24, 24, field_desc(&ground));

    for (int32_t op = SCREE_ADD; op <= SCREE_PAINT; op += SCREE_PAINT) {
        scree_world *terrain = new_whole_terrain(desc);
        double volume = sound_volume(terrain), half = BALL_VOLUME(12) / 2;
        scree_edit_result result =
            apply_edit(terrain, with_material(3, ball_edit(op, (vec3){0.3, 0.5, 0.1}, 12)));

        assert_near(amount_of(result, 0).removed, half, 0.02 * half);
        assert_near(amount_of(result, 3).added, op == SCREE_ADD ? 2 * half : half, 0.02 * half);
        assert_near(sound_volume(terrain) - volume, op == SCREE_ADD ? half : 0,
                    op == SCREE_ADD ? 0.02 * half : 1e-6);
        assert_int_equal(sample_at(terrain, (vec3){0, -10, 0}).material, 3);
        assert_int_equal(sample_at(terrain, (vec3){0, -14, 0}).material, 0);
        scree_world_destroy(terrain);
    }
}

TEST(xor_swaps_solid_and_air)
{
    const point_field ground = floor_field(0.5);
    scree_terrain_desc desc = field_desc(&ground);
    scree_world *terrain = new_terrain(&desc);
    scree_edit_result result =
        apply_edit(terrain, with_material(1, ball_edit(SCREE_XOR, (vec3){0, 0.5, 0}, 12)));

    assert_near(amount_of(result, 0).removed, BALL_VOLUME(12) / 2, 0.02 * BALL_VOLUME(12));
    assert_near(amount_of(result, 1).added, BALL_VOLUME(12) / 2, 0.02 * BALL_VOLUME(12));
    assert_false(sample_at(terrain, (vec3){0, -5, 0}).is_solid);
    assert_true(sample_at(terrain, (vec3){0, 5, 0}).is_solid);
    scree_world_destroy(terrain);
}

TEST(intersect_keeps_what_is_inside_a_shape_of_any_size)
{
    const point_field ground = floor_field(100);
    scree_world *terrain = new_whole_terrain(within_cube(-20, 20, field_desc(&ground)));

    assert_false(apply_edit(terrain, ball_edit(SCREE_INTERSECT, (vec3){0}, 1e30)).has_changed);

    apply_edit(terrain, ball_edit(SCREE_INTERSECT, (vec3){0}, 15));
    assert_near(sound_volume(terrain), BALL_VOLUME(15), 0.005 * BALL_VOLUME(15));

    apply_edit(terrain, ball_edit(SCREE_INTERSECT, (vec3){0, 1e6, 0}, 1e6));
    assert_near(sound_volume(terrain), BALL_VOLUME(15) / 2, 0.005 * BALL_VOLUME(15));

    apply_edit(terrain, ball_edit(SCREE_INTERSECT, (vec3){0, 5, 0}, 0));
    assert_int_equal(survey_world(terrain, NULL).triangle_count, 0);
    scree_world_destroy(terrain);
}

TEST(smoothing_rounds_corners_and_leaves_planes)
{
    scree_world *terrain =
        new_whole_terrain(within_cube(-16, 16, (scree_terrain_desc){.field = SCREE_FIELD_EMPTY}));

    apply_edit(terrain, with_material(1, cuboid_edit(SCREE_ADD, (vec3){-10.5, -10.5, -10.5},
                                                     (vec3){10.5, 10.5, 10.5})));

    for (int i = 0; i < 20; i++) {
        assert_false(apply_edit(terrain, ball_edit(SCREE_SMOOTH, (vec3){0, 10, 0}, 5)).has_changed);
        assert_true(
            amount_of(apply_edit(terrain, ball_edit(SCREE_SMOOTH, (vec3){10, 10, 10}, 6)), 1).removed > 0);
    }

    assert_false(sample_at(terrain, (vec3){9.8, 9.8, 9.8}).is_solid);
    assert_true(sample_at(terrain, (vec3){-9.8, 9.8, 9.8}).is_solid);
    assert_near(sound_volume(terrain), 21 * 21 * 21, 200);
    scree_world_destroy(terrain);
}

static double steep_floor(vec3 point, const double *numbers)
{
    return numbers[0] * (point.y - 0.5);
}

TEST(an_edit_that_changes_no_surface_leaves_no_trace)
{
    const point_field ground = {.distance = steep_floor, .numbers = {10}};
    scree_terrain_desc desc = within_cube(-64, 64, field_desc(&ground));
    scree_world *terrain = new_terrain(&desc);
    scree_edit dig = ball_edit(SCREE_SUBTRACT, (vec3){30, 0, 0}, 5);
    const scree_edit edits[] = {
        dig,
        ball_edit(SCREE_SUBTRACT, (vec3){0, 20, 0}, 5),
        ball_edit(SCREE_SUBTRACT, (vec3){0, 7.1, 0}, 5),
        ball_edit(SCREE_SUBTRACT, (vec3){0, -5, 0}, 0),
        ball_edit(SCREE_ADD, (vec3){0, -6.1, 0}, 5),
        ball_edit(SCREE_ADD, (vec3){0, 1e12, 0}, 1e6),
        ball_edit(SCREE_ADD, (vec3){0.5, 9.5, 0.5}, 0.4),
        ball_edit(SCREE_PAINT, (vec3){0}, 5),
        cuboid_edit(SCREE_ADD, (vec3){0, 5, 0}, (vec3){9, 5, 9}),
        cuboid_edit(SCREE_XOR, (vec3){64, -9, 0}, (vec3){1000, -9, 9}),
    };

    assert_true(apply_edit(terrain, dig).has_changed);

    uint64_t hash = hash_of(terrain);

    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        scree_edit_result result = apply_edit(terrain, edits[i]);

        assert_false(result.has_changed);
        assert_int_equal(result.amount_count, 0);
        assert_int_equal(hash_of(terrain), hash);
    }

    scree_world_destroy(terrain);
}

TEST(no_edit_moves_the_surface_of_an_indestructible_material)
{
    const int32_t ops[] = {SCREE_SUBTRACT, SCREE_INTERSECT, SCREE_PAINT, SCREE_SMOOTH};
    scree_world *terrain =
        new_whole_terrain(within_cube(-16, 16, (scree_terrain_desc){.field = SCREE_FIELD_EMPTY}));
    random_stream random = {2};

    apply_edit(terrain, with_material(7, ball_edit(SCREE_ADD, (vec3){0.2, 0.1, 0}, 8)));
    make_indestructible(terrain, 7);

    uint64_t skin = skin_hash_of(terrain);

    for (uint32_t i = 0; i < 40; i++)
        assert_false(
            apply_edit(terrain, random_edit(&random, ops[i % COUNT_OF(ops)], (vec3){0}, 8, 5)).has_changed);

    assert_int_equal(skin_hash_of(terrain), skin);

    apply_edit(terrain, with_material(1, ball_edit(SCREE_ADD, (vec3){0}, 12)));
    assert_int_equal(sample_at(terrain, (vec3){0, 7, 0}).material, 7);
    assert_int_equal(apply_edit(terrain, ball_edit(SCREE_SUBTRACT, (vec3){0}, 30)).amount_count, 1);
    assert_near(sound_volume(terrain), BALL_VOLUME(8), 0.1 * BALL_VOLUME(8));
    scree_world_destroy(terrain);
}

TEST(edits_stop_at_the_bounds)
{
    scree_world *terrain =
        new_whole_terrain(within_cube(-5, 45, (scree_terrain_desc){.field = SCREE_FIELD_EMPTY}));
    scree_edit_result result = apply_edit(terrain, ball_edit(SCREE_ADD, (vec3){0}, 1e9));

    assert_near(result.bounds.min.x, -5, 0);
    assert_near(result.bounds.max.z, 45, 0);
    assert_near(growth_of(result), sound_volume(terrain), 1);
    assert_false(sample_at(terrain, (vec3){45.01, 0, 0}).is_solid);
    scree_world_destroy(terrain);
}

/* The edits come before any chunk is loaded. */
static skin_survey sculpt_at(vec3 center, double *growth)
{
    scree_world *terrain = new_terrain(&(scree_terrain_desc){.field = SCREE_FIELD_EMPTY, .cell_size = 0.375});
    scree_edit tunnel = {.op = SCREE_SUBTRACT, .shape = SCREE_CAPSULE, .radius = 1.3};

    tunnel.at = plus(center, (vec3){-7.125, 1, 0.25});
    tunnel.to = plus(center, (vec3){7, -2.0625, 1});
    *growth = growth_of(apply_edit(terrain, ball_edit(SCREE_ADD, plus(center, (vec3){0.125, 0, 0.5}), 5.1)));
    *growth += growth_of(apply_edit(terrain, tunnel));

    set_viewer(terrain, 0, (scree_viewer){.at = center, .radius = 20});
    settle_terrain(terrain);

    skin_survey skin = assert_sound_skin(survey_world(terrain, &(skin_options){.shift = center}));

    scree_world_destroy(terrain);
    return skin;
}

TEST(edits_are_as_exact_a_billion_cells_out)
{
    double near_growth, far_growth;
    skin_survey near = sculpt_at((vec3){0}, &near_growth);
    skin_survey far = sculpt_at(scaled((vec3){1000000007, -999999990, 1073741790}, 0.375), &far_growth);

    assert_int_equal(near.hash, far.hash);
    assert_near(near_growth, far_growth, 1e-9);
    assert_near(near_growth, near.volume, 1e-4 * near.volume);
}

TEST(an_edit_shows_from_afar_and_shifts_no_ground_beside_it)
{
    const point_field ground = floor_field(3.3);
    scree_terrain_desc desc = field_desc(&ground);
    scree_world *terrain = new_terrain(&desc);

    apply_edit(terrain, ball_edit(SCREE_SUBTRACT, (vec3){400, 0, 0}, 30));
    set_viewer(terrain, 0, (scree_viewer){.radius = 500, .detail = 64});
    settle_terrain(terrain);

    mirror drawn = mirror_create(terrain);
    double lowest = 0;

    for (const mirrored_chunk *chunk = NULL; mirror_next(&drawn, &chunk);) {
        scree_mesh_data mesh = mesh_data_of(chunk->mesh);

        for (uint32_t t = 0; t < mesh.triangle_count; t++) {
            vec3 point = plus(mesh.origin, mesh_corner(&mesh, t, 0));

            lowest = lesser(lowest, point.y);

            if (length_of(minus(point, (vec3){400, 0, 0})) > 34)
                assert_near(point.y, 3.3, 0.05);
        }
    }

    /* Samples are 8 cells apart out there. */
    assert_near(lowest, -30, 8);
    mirror_destroy(&drawn);
    scree_world_destroy(terrain);
}

TEST(edits_beyond_the_limits_are_refused)
{
    const scree_vec2 points[] = {{0, 0}, {1, 0}, {0, 1}};
    scree_terrain_desc desc = {.field = SCREE_FIELD_EMPTY, .cell_size = 2};
    scree_world *endless = new_terrain(&desc);

    desc = within_cube(0, SCREE_MAX_EDIT_CELLS + 1, desc);

    scree_world *large = new_terrain(&desc);

    assert_edit_refused(endless, polygon_edit(SCREE_ADD, points, 3), SCREE_UNSUPPORTED);
    assert_edit_refused(endless, ball_edit(SCREE_INTERSECT, (vec3){0}, 5), SCREE_UNSUPPORTED);
    assert_edit_refused(endless, ball_edit(SCREE_ADD, (vec3){0}, SCREE_MAX_EDIT_CELLS + 2),
                        SCREE_OUT_OF_RANGE);
    assert_edit_refused(endless, ball_edit(SCREE_ADD, (vec3){1e308, 0, 0}, 1e308), SCREE_OUT_OF_RANGE);
    assert_edit_refused(large, ball_edit(SCREE_INTERSECT, (vec3){0}, 5), SCREE_OUT_OF_RANGE);
    assert_false(apply_edit(endless, ball_edit(SCREE_SUBTRACT, (vec3){0}, SCREE_MAX_EDIT_CELLS)).has_changed);
    scree_world_destroy(endless);
    scree_world_destroy(large);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(amounts_add_up_to_the_change_in_the_mesh),
        cmocka_unit_test(shapes_have_the_volumes_of_their_formulas),
        cmocka_unit_test(a_dig_reports_each_layer_and_its_bounds),
        cmocka_unit_test(adding_and_painting_over_solid_count_for_both_materials),
        cmocka_unit_test(xor_swaps_solid_and_air),
        cmocka_unit_test(intersect_keeps_what_is_inside_a_shape_of_any_size),
        cmocka_unit_test(smoothing_rounds_corners_and_leaves_planes),
        cmocka_unit_test(an_edit_that_changes_no_surface_leaves_no_trace),
        cmocka_unit_test(no_edit_moves_the_surface_of_an_indestructible_material),
        cmocka_unit_test(edits_stop_at_the_bounds),
        cmocka_unit_test(edits_are_as_exact_a_billion_cells_out),
        cmocka_unit_test(an_edit_shows_from_afar_and_shifts_no_ground_beside_it),
        cmocka_unit_test(edits_beyond_the_limits_are_refused),
    };

    return RUN_TESTS(tests);
}
