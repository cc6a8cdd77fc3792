/* What comes loose from a level, and what holds. */

#include "core/space.h"
#include "support/brush/blasts.h"
#include "support/fracture/breaking.h"
#include "support/fracture/colliders.h"
#include "support/hoard.h"

#include <stdlib.h>
#include <string.h>

static void anchor_at(scree_world *level, scree_box box)
{
    assert_ok(scree_world_set_anchor(level, 3, &box, NULL));
}

/* A deck of material 1 on two pillars, which stand on anchored ground. */
static scree_world *build_bridge(scree_world *level)
{
    add_brush(level, box_brush(-20, -1, -5, 20, 0, 5));
    add_brush(level, box_brush(-6, 0, -1, -4, 6, 1));
    add_brush(level, box_brush(4, 0, -1, 6, 6, 1));
    add_brush(level, made_of(1, box_brush(-8, 6, -2, 8, 7, 2)));
    anchor_at(level, (scree_box){{-INFINITY, -INFINITY, -INFINITY}, {INFINITY, -1, INFINITY}});
    update_world(level);
    return level;
}

static scree_edit cut_at_height(double x0, double x1, double y)
{
    return with_detach(box_edit(SCREE_SUBTRACT, x0, y, -3, x1, y + 1, 3));
}

static mesh_survey only_piece(scree_edit_result result)
{
    assert_int_equal(result.piece_count, 1);
    return assert_loose_piece_is_sound(result.pieces[0]);
}

TEST(a_bridge_falls_with_its_last_pillar)
{
    scree_world *level = build_bridge(new_level(NULL));

    assert_int_equal(apply_edit(level, cut_at_height(-7, -3, 2)).piece_count, 0);

    scree_edit_result result = apply_edit(level, cut_at_height(3, 7, 2));
    scree_piece *deck = scree_piece_retain(result.pieces[0]);

    assert_near(only_piece(result).volume, 64 + 2 * 12, 1e-9);
    assert_near(amount_of(&result, 0).removed, 4, 1e-9);
    assert_same_place(result.bounds.min, ((vec3){-8, 2, -2}), 1e-12);
    assert_same_place(result.bounds.max, ((vec3){8, 7, 2}), 1e-12);
    assert_same_place(data_of_piece(deck).center, ((vec3){0, (64 * 6.5 + 24 * 4.5) / 88, 0}), 1e-9);
    assert_int_equal(hull_count_of(data_of_piece(deck).collider), 3);
    assert_near(survey_exact_update(level).volume, 400 + 2 * 8, 1e-9);
    assert_near(volume_of_colliders(level), 400 + 2 * 8, 1e-9);
    finish_level(level);

    scree_solid *solid = new_solid_from_piece(deck);
    breakage broken = break_solid(solid, (scree_pattern_desc){.count = 10}, NULL);

    assert_non_null(data_of_piece(broken.pieces[0]).collider);
    assert_near(finish_breakage(broken).volume, 88, 1e-3);
    scree_solid_destroy(solid);
    scree_piece_release(deck);
}

TEST(only_parts_at_the_edit_come_loose)
{
    scree_world *level = new_level(NULL);

    add_brush(level, box_brush(-9, -0.5, -0.5, 9, 0.5, 0.5));
    add_brush(level, box_brush(1.6, 1.6, 1.6, 3, 3, 3));

    assert_int_equal(apply_edit(level, with_detach(sphere_edit(SCREE_SUBTRACT, 0, 9, 0, 1))).piece_count, 0);
    assert_int_equal(apply_edit(level, with_detach(sphere_edit(SCREE_SUBTRACT, 0, 0, 0, 2))).piece_count, 2);
    assert_near(survey_update(level).volume, 1.4 * 1.4 * 1.4, 1e-5);
    assert_near(only_piece(apply_edit(level, with_detach(box_edit(SCREE_ADD, 5, 5, 5, 6, 7, 8)))).volume, 6,
                1e-9);
    finish_level(level);
}

TEST(an_edge_or_a_corner_does_not_hold_but_the_least_area_does)
{
    const scree_box props[] = {
        {{8, 0, -2}, {9, 6, 2}}, {{8, 0, 2}, {9, 6, 3}}, {{8 - 1e-10, 0, 1}, {9, 6, 3}}};

    for (size_t i = 0; i < COUNT_OF(props); i++) {
        scree_world *level = build_bridge(new_level(NULL));

        add_brush(level, shape_brush(SCREE_BRUSH_BOX, props[i], 0));

        scree_edit_result result = apply_edit(level, cut_at_height(-7, 7, 2));

        if (i < 2)
            assert_near(only_piece(result).volume, 88, 1e-9);
        else
            assert_int_equal(result.piece_count, 0);

        assert_int_equal(level_sample_at(level, 8.5, 5.9, props[i].max.z - 0.5).volume, SCREE_VOLUME_SOLID);
        survey_update(level);
        finish_level(level);
    }
}

TEST(a_touch_of_an_anchor_or_an_indestructible_material_holds)
{
    for (int way = 0; way < 3; way++) {
        scree_world *level = build_bridge(new_level(NULL));
        vec3 corner = {8, 7, way == 0 ? 2 : 2 + 1e-10};

        assert_ok(scree_world_set_anchor(level, 0, &(scree_box){corner, corner}, NULL));

        if (way == 1)
            make_indestructible(level, 1);

        assert_int_equal(apply_edit(level, cut_at_height(-7, 7, 2)).piece_count, way == 2);
        finish_level(level);
    }
}

TEST(a_solid_void_holds_but_an_island_of_it_falls)
{
    scree_world *level = new_level(&(scree_level_desc){.void_volume = SCREE_VOLUME_SOLID});

    /* Rooms all around the origin leave a column of the void there. Beside it stands a brush. */
    for (int i = 0; i < 25; i++)
        if (i != 12)
            add_brush(level,
                      filling(SCREE_VOLUME_AIR, moved_by((vec3){i % 5 * 2 - 4, 0, (i - i % 5) * 0.4 - 4},
                                                         box_brush(-1, 0, -1, 1, 9, 1))));

    add_brush(level, box_brush(3, 0, 0, 4, 9, 1));
    assert_int_equal(apply_edit(level, cut_at_height(-2, 4.5, 1)).piece_count, 0);

    scree_edit_result result = apply_edit(level, cut_at_height(-2, 4.5, 7));

    assert_int_equal(result.piece_count, 2);
    assert_near(assert_loose_piece_is_sound(result.pieces[0]).volume +
                    assert_loose_piece_is_sound(result.pieces[1]).volume,
                25, 1e-9);
    assert_near(survey_exact_update(level).volume, -900 + 2 * 5, 1e-9);
    finish_level(level);
}

/* The style that a piece's triangle has must be that of a triangle of the level at the same place. */
static void assert_drawn_alike(const scree_mesh_data *mesh, uint32_t t, level_triangles before)
{
    vec3 center = mesh->origin;
    scree_vec2 uv = {0};

    for (uint32_t i = 0; i < 3; i++) {
        center = plus(center, scaled(mesh_corner(mesh, t, i), 1.0 / 3));
        uv.x += mesh->uvs[2 * mesh->indices[3 * t + i]] / 3.0;
        uv.y += mesh->uvs[2 * mesh->indices[3 * t + i] + 1] / 3.0;
    }

    for (const level_triangle *old = before.items; old < before.items + before.count; old++) {
        vec3 normal = triangle_area_vector(old);
        scree_vec2 old_uv = {0};
        bool holds = fabs(dot(unit(normal), minus(center, old->corners[0]))) < 1e-5;

        for (int i = 0; i < 3; i++) {
            double share =
                dot(normal, area_vector(center, old->corners[(i + 1) % 3], old->corners[(i + 2) % 3])) /
                dot(normal, normal);

            holds &= share >= -1e-6;
            old_uv = (scree_vec2){old_uv.x + share * old->uvs[i].x, old_uv.y + share * old->uvs[i].y};
        }

        if (holds && old->material == mesh->materials[t] &&
            fabs(old_uv.x - uv.x) + fabs(old_uv.y - uv.y) < 1e-3)
            return;
    }

    fail_with("triangle %u was not in the level", t);
}

TEST(a_piece_looks_as_it_did_in_the_level)
{
    scree_world *level = build_bridge(new_level(&(scree_level_desc){.uv_scale = 0.25}));

    /* Two grooves side by side, so that one flat face has two styles. */
    for (uint32_t i = 0; i < 2; i++) {
        scree_brush_desc groove = filling(SCREE_VOLUME_AIR, box_brush(-9.0 + 9 * i, 6.5, 1, 9.0 * i, 8, 3));
        scree_face_style style = {300 + i, {1, 2, 3, (float)i}, {0.5F, 0, -1, 7}};

        groove.styles = &style;
        groove.style_count = 1;
        add_brush(level, groove);
    }

    add_brush(level, box_brush(-1, 0, -1, 1, 5, 1));
    queue_edit(level, with_material(9, sphere_edit(SCREE_PAINT, -7, 7, -2, 1.5)));
    apply_edit(level, sphere_edit(SCREE_SUBTRACT, 5, 6, -1, 0.9));

    scree_world *copy = level_through_save(level);
    scree_edit cut = capsule_edit(SCREE_SUBTRACT, (vec3){-6, 2, 0}, (vec3){-4, 2, 0}, 1.5);

    queue_edit(copy, cut);
    queue_edit(level, cut);
    cut = sphere_edit(SCREE_SUBTRACT, 5, 2, 0, 1.8);
    apply_edit(copy, cut);
    queue_edit(level, with_detach(cut));
    update_world(level);

    scree_edit_result result;
    assert_true(scree_world_next_result(level, &result) && scree_world_next_result(level, &result));

    mesh_survey piece = only_piece(result);
    level_triangles before = triangles_of(copy);

    for (uint32_t t = 0; t < piece.data.triangle_count; t++)
        assert_drawn_alike(&piece.data, t, before);

    assert_near(survey_level(level).area + piece.area, survey_triangles(before).area, 1e-4);
    free(before.items);
    scree_world_destroy(copy);
    finish_level(level);
}

/* Returns a hash of the pieces and the level. */
static uint64_t shoot_a_wall_to_pieces(uint64_t seed, uint32_t threads)
{
    const scree_box wall = {{0, 0, 0}, {14, 9, 1}};
    scree_world *level = new_level_on_threads(NULL, threads);
    random_stream random = {seed};
    uint32_t piece_count = 0;
    uint64_t hash = 0;
    double volume = 14 * 9;

    add_brush(level, shape_brush(SCREE_BRUSH_BOX, wall, 0));
    anchor_at(level, (scree_box){{0, 0, 0}, {14, 0, 1}});

    for (int i = 0; i < 70; i++) {
        scree_edit_result result = apply_edit(level, with_detach(random_blast(&random, wall, 3)));

        for (uint32_t j = 0; j < result.piece_count; j++)
            assert_loose_piece_is_sound(result.pieces[j]);

        if (result.piece_count > 0)
            hash = scramble(hash) + scree_pieces_hash(result.pieces, result.piece_count, NULL);

        piece_count += result.piece_count;
        volume += volume_gained(&result);
    }

    level_survey survey = survey_update(level);
    scree_solid *solid = scree_solid_from_world(level, &(scree_box){{-9, -9, -9}, {30, 30, 30}}, NULL);

    assert_that(piece_count >= 5);
    assert_near(survey.volume, volume, 1e-5 * survey.area);
    assert_near(info_of_solid(solid).volume, volume, 1e-5 * survey.area);

    hash += hash_of(level);
    scree_solid_destroy(solid);
    finish_level(level);
    return hash;
}

TEST(volume_is_kept_and_the_outcome_is_the_same_on_any_threads)
{
    for (uint64_t seed = 1; seed <= 2; seed++)
        assert_int_equal(shoot_a_wall_to_pieces(seed, 1), shoot_a_wall_to_pieces(seed, 3));
}

/* A level on a grid, beside voxels from which the truth is worked out. */
enum {
    SIDE = 10,
    VOXEL_COUNT = SIDE * SIDE * SIDE,
};

typedef struct voxels {
    bool is_solid[VOXEL_COUNT], is_seen[VOXEL_COUNT];
} voxels;

static vec3 voxel_center(int index)
{
    int x = index % SIDE, z = index / SIDE % SIDE, y = index / (SIDE * SIDE);
    return (vec3){x + 0.5, y + 0.5, z + 0.5};
}

/* Marks the part that a voxel is in. Returns its volume, or 0 if it stands on the ground. Clears it if not.
 */
static int drop_part(voxels *grid, int seed)
{
    const int strides[3] = {1, SIDE, SIDE * SIDE};
    int part[VOXEL_COUNT] = {seed}, count = 1;
    bool stands = false;

    grid->is_seen[seed] = true;

    for (int i = 0; i < count; i++) {
        stands |= part[i] < SIDE * SIDE;

        for (int side = 0; side < 6; side++) {
            int stride = strides[side / 2], next = part[i] + (side % 2 ? stride : -stride);

            if (part[i] / stride % SIDE != (side % 2 ? SIDE - 1 : 0) && grid->is_solid[next] &&
                !grid->is_seen[next]) {
                grid->is_seen[next] = true;
                part[count++] = next;
            }
        }
    }

    for (int i = 0; i < count; i++)
        grid->is_solid[part[i]] = stands;

    return stands ? 0 : count;
}

static void assert_same_parts_fall(scree_world *level, voxels *grid, scree_box cut, bool was_held,
                                   uint32_t *total)
{
    scree_edit_result result = apply_edit(level, (scree_edit){SCREE_SUBTRACT, SCREE_BOX, cut.min, cut.max,
                                                              .detach = true, .was_held = was_held});
    uint32_t count = 0;
    double volume = 0;

    for (int i = 0; i < VOXEL_COUNT; i++) {
        grid->is_solid[i] &= !boxes_touch(&cut, &(scree_box){voxel_center(i), voxel_center(i)});
        grid->is_seen[i] = false;
    }

    for (int i = 0; i < VOXEL_COUNT; i++) {
        int dropped = grid->is_solid[i] && !grid->is_seen[i] ? drop_part(grid, i) : 0;

        count += dropped > 0;
        volume += dropped;
    }

    for (uint32_t i = 0; i < result.piece_count; i++)
        volume -= assert_loose_piece_is_sound(result.pieces[i]).volume;

    assert_int_equal(result.piece_count, count);
    assert_near(volume, 0, 1e-9);
    *total += count;
}

TEST(the_parts_that_fall_are_those_that_voxels_give)
{
    uint32_t total = 0;

    for (uint64_t seed = 0; seed < 4; seed++) {
        scree_world *level = new_level(NULL);
        random_stream random = {seed};
        voxels grid;

        memset(grid.is_solid, true, sizeof grid.is_solid);
        add_brush(level, box_brush(0, 0, 0, 6, SIDE, SIDE));
        add_brush(level, made_of(1, box_brush(4, 0, 0, SIDE, SIDE, SIDE)));
        anchor_at(level, (scree_box){{0, 0, 0}, {SIDE, 0, SIDE}});

        for (int i = 0; i < 300; i++) {
            vec3 at = voxel_center((int)random_below(&random, VOXEL_COUNT));
            vec3 reach = {i % 3 == 0 ? 3.5 : 0.5, i % 3 == 1 ? 3.5 : 0.5, i % 3 == 2 ? 3.5 : 0.5};

            assert_same_parts_fall(level, &grid, (scree_box){minus(at, reach), plus(at, reach)}, seed % 2,
                                   &total);
        }

        survey_exact_update(level);
        finish_level(level);
    }

    assert_that(total > 50);
}

/* Each returns a hash of what it made, or sets the error. */
typedef uint64_t level_step(scree_world *level, scree_error *error);

static uint64_t update_and_hash(scree_world *level, scree_error *error)
{
    uint64_t hash = 0;

    if (scree_world_update(level, error) != SCREE_OK)
        return 0;

    for (scree_edit_result result; scree_world_next_result(level, &result);)
        for (uint32_t i = 0; i < result.piece_count; i++)
            hash = scramble(hash + survey_piece(result.pieces[i]).data.triangle_count);

    return hash;
}

static uint64_t take_a_solid(scree_world *level, scree_error *error)
{
    scree_solid *solid = scree_solid_from_world(level, &(scree_box){{-5, -3, -3}, {5, 6.5, 0.5}}, error);
    uint64_t hull_count = solid ? info_of_solid(solid).hull_count : 0;

    scree_solid_destroy(solid);
    return hull_count;
}

static uint64_t take_a_collider(scree_world *level, scree_error *error)
{
    scree_collider *collider = scree_collider_create(level, (uint64_t)1 << 32, error);
    uint64_t hull_count = collider ? hull_count_of(collider) : 0;

    scree_collider_destroy(collider);
    return hull_count;
}

/* Refuses one allocation, and tries again if that fails the step. Returns a hash of the outcome. */
static uint64_t run_with_refusal(level_step *step, uint64_t allocations_before, bool *was_refused)
{
    test_allocator allocator = {0};
    scree_context_desc desc = test_allocator_desc(&allocator, 1);
    scree_context *context = scree_context_create(SCREE_API_VERSION, &desc, NULL);
    scree_world *level = build_bridge(scree_level_create(context, NULL, NULL));
    uint64_t before = hash_of(level);
    scree_error error = {0};
    hoard taken = {0};

    queue_edit(level, box_edit(SCREE_INTERSECT, -7, -1, -5, 20, 20, 20));
    queue_edit(level, box_edit(SCREE_ADD, 0, 0, 0, 1, 5, 1));
    queue_edit(level, cut_at_height(-7, -3, 2));
    queue_edit(level, with_detach(
                          (scree_edit){.op = SCREE_SUBTRACT, .at = {5, 2, 0}, .radius = 1.8, .segments = 8}));

    hoard_cached_blocks(&taken, context, &allocator);
    test_allocator_refuse_after(&allocator, allocations_before);

    uint64_t hash = step(level, &error);

    test_allocator_stop_refusing(&allocator);
    *was_refused = allocator.refusals > 0;

    if (error.code != SCREE_OK) {
        assert_error(&error, SCREE_OUT_OF_MEMORY);
        assert_int_equal(hash_of(level), before);
        hash = step(level, &error);
    }

    assert_no_error(&error);
    assert_int_not_equal(hash, 0);
    hash += hash_of(level);

    hoard_release(&taken);
    scree_world_destroy(level);
    scree_context_destroy(context);
    assert_nothing_leaked(&allocator);
    return hash;
}

TEST(a_failed_allocation_changes_nothing)
{
    level_step *const steps[] = {update_and_hash, take_a_solid, take_a_collider};

    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        bool was_refused;
        uint64_t expected = run_with_refusal(steps[i], 1000000, &was_refused), count = 0;

        do
            assert_int_equal(run_with_refusal(steps[i], count++, &was_refused), expected);
        while (was_refused);

        assert_that(count > 2);
    }
}

TEST(a_promise_that_all_was_held_does_not_keep_what_loses_its_anchor)
{
    scree_world *level = new_level(NULL);
    scree_edit cut = with_detach(box_edit(SCREE_SUBTRACT, -1, -1, -1, 2, 1, 2));

    add_brush(level, box_brush(0, 0, 0, 1, 9, 1));
    anchor_at(level, (scree_box){{0, 0, 0}, {1, 0, 1}});
    cut.was_held = true;

    assert_near(only_piece(apply_edit(level, cut)).volume, 8, 1e-9);
    finish_level(level);
}

TEST(a_part_of_many_cells_goes_with_few_brushes_although_others_stand_in_its_box)
{
    scree_world *level = new_level(NULL);

    add_brush(level, box_brush(0, 0, 0, 1, 10, 1));
    add_brush(level, box_brush(0, 10, 0, 40, 14, 4));
    add_brush(level, box_brush(3, 0, 0, 4, 8, 1));
    anchor_at(level, (scree_box){{0, 0, 0}, {4, 0, 1}});

    for (int i = 0; i < 12; i++)
        apply_edit(level, sphere_edit(SCREE_SUBTRACT, 8 + 2.5 * i, 12, 0, 1));

    size_t size_before = scree_world_save(level, NULL, 0, NULL);
    scree_edit_result result = apply_edit(level, cut_at_height(-1, 2, 2));
    uint32_t cell_count = hull_count_of(data_of_piece(result.pieces[0]).collider);

    /* A brush for each cell would take hundreds of bytes. */
    only_piece(result);
    assert_that(cell_count > 300);
    assert_that(scree_world_save(level, NULL, 0, NULL) - size_before < 20 * (size_t)cell_count);
    assert_near(survey_exact_update(level).volume, 2 + 8, 1e-9);
    finish_level(level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bridge_falls_with_its_last_pillar),
        cmocka_unit_test(only_parts_at_the_edit_come_loose),
        cmocka_unit_test(an_edge_or_a_corner_does_not_hold_but_the_least_area_does),
        cmocka_unit_test(a_touch_of_an_anchor_or_an_indestructible_material_holds),
        cmocka_unit_test(a_solid_void_holds_but_an_island_of_it_falls),
        cmocka_unit_test(a_piece_looks_as_it_did_in_the_level),
        cmocka_unit_test(volume_is_kept_and_the_outcome_is_the_same_on_any_threads),
        cmocka_unit_test(the_parts_that_fall_are_those_that_voxels_give),
        cmocka_unit_test(a_failed_allocation_changes_nothing),
        cmocka_unit_test(a_promise_that_all_was_held_does_not_keep_what_loses_its_anchor),
        cmocka_unit_test(a_part_of_many_cells_goes_with_few_brushes_although_others_stand_in_its_box),
    };

    return RUN_TESTS(tests);
}
