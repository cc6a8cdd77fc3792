/* What comes loose from a terrain, and solids made of one. */

#include "support/fracture/colliders.h"
#include "support/fracture/pieces.h"
#include "support/hoard.h"
#include "support/terrain/terrains.h"

static const scree_terrain_desc nothing = {.field = SCREE_FIELD_EMPTY};

static scree_edit cut_at(double y)
{
    return with_detach(cuboid_edit(SCREE_SUBTRACT, (vec3){-9, y - 1.3, -9}, (vec3){9, y + 1.3, 9}));
}

/* Upright, at the origin. */
static void add_pillar(scree_world *terrain, double bottom, double top, uint32_t material)
{
    apply_edit(terrain, (scree_edit){.shape = SCREE_CAPSULE,
                                     .at = {0, bottom, 0},
                                     .to = {0, top, 0},
                                     .radius = 3.4,
                                     .material = material});
}

static double assert_piece_is_sound(const scree_piece *piece)
{
    scree_piece_data data = data_of_piece(piece);
    mesh_survey survey = survey_mesh(data.mesh);

    assert_sound_skin(survey_skin(&data.mesh, 1, NULL));
    assert_int_equal(survey.lumps, 1);
    assert_near(data.volume, survey.volume, 1e-6 * survey.volume);
    assert_true(assert_collider_is_sound(data.collider, 255) > 0.9 * data.volume);

    for (uint32_t t = 0; t < survey.data.triangle_count; t += 5)
        assert_true(hulls_holding(data.collider, plus(survey.data.origin, mesh_corner(&survey.data, t, 0)),
                                  1e-3) > 0);

    return data.volume;
}

/* Checks that the pieces and the amounts make up all that a whole terrain loses. */
static scree_edit_result apply_and_weigh(scree_world *terrain, scree_edit edit)
{
    double lost = survey_world(terrain, NULL).volume;
    scree_edit_result result = apply_edit(terrain, edit);

    lost -= assert_sound_skin(survey_world(terrain, NULL)).volume;

    for (uint32_t i = 0; i < result.amount_count; i++)
        lost -= result.amounts[i].removed - result.amounts[i].added;

    for (uint32_t i = 0; i < result.piece_count; i++)
        lost -= assert_piece_is_sound(result.pieces[i]);

    assert_near(lost, 0, 0.05);
    return result;
}

static void assert_breaks_soundly(scree_solid *solid)
{
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, NULL);
    scree_pattern *pattern =
        scree_pattern_create(context, &(scree_pattern_desc){.count = 6, .solid = solid}, NULL);
    scree_fracture *fracture = scree_fracture_create(solid, pattern, NULL, NULL);

    assert_true(info_of_solid(solid).hull_count > 0);
    assert_true(assert_pieces_are_sound(solid, NULL, fracture).pieces > 1);
    scree_fracture_destroy(fracture);
    scree_pattern_destroy(pattern);
    scree_context_destroy(context);
}

TEST(a_pillar_falls_off_endless_ground)
{
    const point_field ground = floor_field(0.3);
    scree_terrain_desc desc = field_desc(&ground);
    scree_world *terrain = new_terrain(&desc);

    add_pillar(terrain, 0, 60, 4);
    assert_int_equal(
        apply_edit(terrain, with_detach(ball_edit(SCREE_SUBTRACT, (vec3){3, 9, 0}, 3))).piece_count, 0);

    scree_edit_result result = apply_edit(terrain, cut_at(20));

    assert_int_equal(result.piece_count, 1);
    assert_piece_is_sound(result.pieces[0]);
    assert_near(data_of_piece(result.pieces[0]).center.y, 41.7, 0.3);
    assert_int_equal(mesh_data_of(data_of_piece(result.pieces[0]).mesh).materials[0], 4);
    assert_near(result.bounds.max.y, 64, 0);
    assert_false(sample_at(terrain, (vec3){0, 40, 0}).is_solid);
    assert_true(sample_at(terrain, (vec3){0, 16, 0}).is_solid);

    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, NULL);
    scree_solid *solid = scree_solid_from_piece(context, result.pieces[0], NULL);

    assert_breaks_soundly(solid);
    scree_solid_destroy(solid);
    scree_context_destroy(context);
    scree_world_destroy(terrain);
}

TEST(a_part_over_128_cells_across_stays)
{
    for (uint32_t extra = 0; extra < 2; extra++) {
        scree_world *terrain = new_terrain(&nothing);

        apply_edit(terrain, cuboid_edit(SCREE_ADD, (vec3){0, -130, 0}, (vec3){2, 130 + extra, 2}));
        assert_int_equal(apply_edit(terrain, cut_at(0)).piece_count, 2 - extra);
        assert_int_equal(sample_at(terrain, (vec3){1, 50, 1}).is_solid, extra);
        scree_world_destroy(terrain);
    }
}

TEST(without_anchors_a_bounded_terrain_keeps_its_largest_part)
{
    for (int side = -1; side <= 1; side += 2) {
        scree_world *terrain = new_whole_terrain(within_cube(-30, 30, nothing));

        /* The smaller part reaches the bounds, which hold nothing. */
        add_pillar(terrain, -20 * side, 40 * side, 0);
        assert_int_equal(apply_and_weigh(terrain, cut_at(5 * side)).piece_count, 1);
        assert_true(sample_at(terrain, (vec3){0, -9 * side, 0}).is_solid);
        assert_int_equal(apply_and_weigh(terrain, cut_at(3 * side)).piece_count, 0);
        scree_world_destroy(terrain);
    }
}

TEST(anchors_and_indestructible_materials_hold_even_the_smaller_part)
{
    for (int uses_anchor = 0; uses_anchor < 2; uses_anchor++) {
        scree_world *terrain = new_whole_terrain(within_cube(-30, 30, nothing));

        add_pillar(terrain, -40, 25, 0);

        if (uses_anchor) {
            assert_ok(
                scree_world_set_anchor(terrain, 3, &(scree_box){{-1e300, -INFINITY, -9}, {9, -30, 9}}, NULL));
        } else {
            apply_edit(terrain, with_material(1, ball_edit(SCREE_PAINT, (vec3){0, -28, 0}, 1)));
            make_indestructible(terrain, 1);
        }

        assert_int_equal(apply_and_weigh(terrain, cut_at(-15)).piece_count, 1);
        assert_true(sample_at(terrain, (vec3){0, -20, 0}).is_solid);
        assert_false(sample_at(terrain, (vec3){0, 0, 0}).is_solid);
        scree_world_destroy(terrain);
    }
}

TEST(samples_that_meet_at_a_slant_are_separate_crumbs_and_other_parts_are_left_alone)
{
    scree_world *terrain = new_terrain(&nothing);

    for (int i = -2; i <= 2; i++)
        apply_edit(terrain, ball_edit(SCREE_ADD, (vec3){i, i, 0}, 0.6));

    apply_edit(terrain, ball_edit(SCREE_ADD, (vec3){4, -4, 4}, 0.6));

    scree_edit_result result = apply_edit(terrain, with_detach(ball_edit(SCREE_PAINT, (vec3){0}, 4)));

    assert_true(result.has_changed);
    assert_int_equal(result.piece_count, 5);

    for (uint32_t i = 0; i < result.piece_count; i++)
        assert_near(assert_piece_is_sound(result.pieces[i]), 4 * 0.6 * 0.6 * 0.6 / 3, 0.01);

    assert_true(sample_at(terrain, (vec3){4, -4, 4}).is_solid);
    scree_world_destroy(terrain);
}

TEST(pieces_come_loose_in_the_furthest_corners)
{
    scree_world *terrain = new_terrain(&nothing);

    for (int side = -1; side <= 1; side += 2) {
        vec3 corner = scaled((vec3){side, side, side}, SCREE_TERRAIN_LIMIT);
        scree_edit_result result = apply_edit(terrain, with_detach(ball_edit(SCREE_ADD, corner, 40)));

        assert_int_equal(result.piece_count, 1);
        assert_near(assert_piece_is_sound(result.pieces[0]), result.amounts[0].added, 0.1);
    }

    scree_world *loaded = terrain_through_save(terrain, NULL);

    assert_int_equal(hash_of(loaded), hash_of(terrain));
    scree_world_destroy(loaded);
    scree_world_destroy(terrain);
}

TEST(a_piece_leaves_nothing_that_bends_later_edits)
{
    scree_world *fresh = new_whole_terrain(within_cube(-12, 12, nothing));
    scree_world *used = new_whole_terrain(within_cube(-12, 12, nothing));
    scree_edit ball = ball_edit(SCREE_ADD, (vec3){3, 0.2, 0}, 5);

    assert_ok(scree_world_set_anchor(used, 0, &(scree_box){{50, 0, 0}, {51, 1, 1}}, NULL));
    assert_int_equal(apply_edit(used, with_detach(ball_edit(SCREE_ADD, (vec3){0}, 4.5))).piece_count, 1);
    apply_edit(fresh, ball);
    apply_edit(used, ball);
    assert_near(survey_world(used, NULL).area, survey_world(fresh, NULL).area, 1e-9);
    scree_world_destroy(fresh);
    scree_world_destroy(used);
}

TEST(an_asteroid_that_is_shot_to_bits_stays_in_one_lump)
{
    scree_world *terrain = new_whole_terrain((scree_terrain_desc){
        .field = SCREE_FIELD_EMPTY, .min = {-16, -16, -16}, .max = {16, 16, 16}, .cell_size = 1.25});
    random_stream random = {4};
    uint32_t piece_count = 0;

    apply_edit(terrain, ball_edit(SCREE_ADD, (vec3){0}, 15));

    for (int i = 0; i < 70; i++) {
        scree_edit shot = {.op = SCREE_SUBTRACT, .shape = SCREE_CAPSULE, .radius = 2.5, .detach = true};

        shot.at = random_point_near(&random, (vec3){0}, 17);
        shot.to = random_point_near(&random, (vec3){0}, 17);
        piece_count += apply_and_weigh(terrain, shot).piece_count;
    }

    scree_solid *solid = scree_solid_from_world(terrain, NULL, NULL);
    scree_piece *rest = scree_piece_from_solid(solid, NULL);

    assert_true(piece_count > 10);
    assert_near(assert_piece_is_sound(rest), survey_world(terrain, NULL).volume, 0.01);
    scree_piece_release(rest);
    scree_solid_destroy(solid);
    scree_world_destroy(terrain);
}

TEST(an_asteroid_gives_a_solid_to_fracture)
{
    scree_world *terrain =
        new_whole_terrain((scree_terrain_desc){.field = SCREE_FIELD_ASTEROID, .radius = 14, .seed = 2});
    scree_solid *solid = scree_solid_from_world(terrain, NULL, NULL);
    skin_survey skin = survey_world(terrain, NULL);

    assert_int_equal(info_of_solid(solid).triangle_count, skin.triangle_count);
    assert_near(info_of_solid(solid).volume, skin.volume, 1e-6 * skin.volume);
    assert_breaks_soundly(solid);
    scree_solid_destroy(solid);
    scree_world_destroy(terrain);
}

TEST(a_box_cuts_a_solid_from_endless_ground)
{
    const point_field ground = floor_field(0.5);
    scree_terrain_desc desc = field_desc(&ground);
    scree_world *terrain = new_terrain(&desc);
    scree_solid *solid =
        scree_solid_from_world(terrain, &(scree_box){{1e9, -10, 0}, {1e9 + 40, 9, 20}}, NULL);

    assert_near(info_of_solid(solid).volume, 40 * 10.5 * 20, 0.01 * 8400);
    assert_near(info_of_solid(solid).center.x, 1e9 + 20, 0.01);
    assert_no_solid(terrain, NULL, SCREE_OUT_OF_RANGE);
    assert_no_solid(terrain, &ALL_OF_SPACE, SCREE_OUT_OF_RANGE);
    assert_no_solid(terrain, &(scree_box){{0, 5, 0}, {9, 9, 9}}, SCREE_BAD_DATA);
    assert_no_solid(terrain, &(scree_box){{0, -5, 0}, {9, -5, 9}}, SCREE_BAD_DATA);
    scree_solid_destroy(solid);
    scree_world_destroy(terrain);
}

/* A cut that frees two pieces, and a solid of what is left. Returns the hash, once both have worked. */
static uint64_t cut_with_refusal(uint64_t allowed_count, bool *was_refused)
{
    test_allocator allocator = {0};
    scree_context_desc desc = test_allocator_desc(&allocator, 1);
    scree_context *context = scree_context_create(SCREE_API_VERSION, &desc, NULL);
    scree_terrain_desc bounded = within_cube(-12, 12, nothing);
    scree_world *terrain = scree_terrain_create(context, &bounded, NULL);
    scree_edit_result result;
    scree_error error = {0};
    hoard cached = {0};

    apply_edit(terrain, with_material(1, cuboid_edit(SCREE_ADD, (vec3){0, -9, 0}, (vec3){1, 3, 4})));
    queue_edit(terrain, cuboid_edit(SCREE_SUBTRACT, (vec3){-2, 0, 1.5}, (vec3){3, 5, 2.5}));
    queue_edit(terrain, cut_at(0));

    uint64_t hash = hash_of(terrain) + skin_hash_of(terrain);

    hoard_cached_blocks(&cached, context, &allocator);
    test_allocator_refuse_after(&allocator, allowed_count);

    if (scree_world_update(terrain, &error) != SCREE_OK) {
        assert_error(&error, SCREE_OUT_OF_MEMORY);
        assert_int_equal(hash_of(terrain) + skin_hash_of(terrain), hash);
        update_world(terrain);
    }

    scree_solid *solid = scree_solid_from_world(terrain, NULL, &error);

    assert_error(&error, solid ? SCREE_OK : SCREE_OUT_OF_MEMORY);
    test_allocator_stop_refusing(&allocator);
    *was_refused = allocator.refusals > 0;

    assert_true(scree_world_next_result(terrain, &result) && scree_world_next_result(terrain, &result));
    assert_int_equal(result.piece_count, 2);
    hash = hash_of(terrain) + skin_hash_of(terrain) + scree_pieces_hash(result.pieces, 2, NULL);

    hoard_release(&cached);
    scree_solid_destroy(solid);
    scree_world_destroy(terrain);
    scree_context_destroy(context);
    assert_nothing_leaked(&allocator);
    return hash;
}

TEST(each_refused_allocation_changes_nothing)
{
    bool was_refused;
    uint64_t expected = cut_with_refusal(UINT32_MAX, &was_refused), allowed_count = 0;

    do
        assert_int_equal(cut_with_refusal(allowed_count++, &was_refused), expected);
    while (was_refused);

    assert_true(allowed_count > 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pillar_falls_off_endless_ground),
        cmocka_unit_test(a_part_over_128_cells_across_stays),
        cmocka_unit_test(without_anchors_a_bounded_terrain_keeps_its_largest_part),
        cmocka_unit_test(anchors_and_indestructible_materials_hold_even_the_smaller_part),
        cmocka_unit_test(samples_that_meet_at_a_slant_are_separate_crumbs_and_other_parts_are_left_alone),
        cmocka_unit_test(pieces_come_loose_in_the_furthest_corners),
        cmocka_unit_test(a_piece_leaves_nothing_that_bends_later_edits),
        cmocka_unit_test(an_asteroid_that_is_shot_to_bits_stays_in_one_lump),
        cmocka_unit_test(an_asteroid_gives_a_solid_to_fracture),
        cmocka_unit_test(a_box_cuts_a_solid_from_endless_ground),
        cmocka_unit_test(each_refused_allocation_changes_nothing),
    };

    return RUN_TESTS(tests);
}
