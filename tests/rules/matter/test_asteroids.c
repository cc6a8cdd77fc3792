/* Asteroids: their shapes, and what carves and shatters do to them. */

#include "rules/support/quarry.h"
#include "rules/terms/materials.h"

#include <stdlib.h>

static scree_mesh_data mesh_of(const quarry *pit, thing_id id)
{
    scree_mesh_data mesh;

    assert_ok(scree_mesh_get_data(quarry_lump(pit, id)->mesh, &mesh, NULL));
    return mesh;
}

/* Whether a triangle lies across the line through (x, y) along Z. */
static bool blocks_line(const quarry *pit, thing_id id, double x, double y)
{
    scree_mesh_data mesh = mesh_of(pit, id);

    for (size_t i = 0; i < 3 * (size_t)mesh.triangle_count; i += 3) {
        int left_count = 0;

        for (size_t edge = 0; edge < 3; edge++) {
            const vec3f *points = (const vec3f *)mesh.positions;
            vec3 from = plus(mesh.origin, widen(points[mesh.indices[i + edge]]));
            vec3 to = plus(mesh.origin, widen(points[mesh.indices[i + (edge + 1) % 3]]));

            left_count += area_vector(from, to, (vec3){x, y, 0}).z > 0;
        }

        if (left_count == 3)
            return true;
    }

    return false;
}

static bool shows_material(const quarry *pit, thing_id id, game_material material)
{
    scree_mesh_data mesh = mesh_of(pit, id);

    for (uint32_t i = 0; i < mesh.triangle_count; i++)
        if (mesh.materials[i] == material)
            return true;

    return false;
}

TEST(every_asteroid_is_one_closed_rock_of_its_size_and_32_cells_or_more)
{
    quarry *pit = quarry_open(1);
    int with_ore = 0, with_dust = 0;

    for (uint64_t seed = 0; seed < 48; seed++) {
        double radius = seed < 40 ? 8 + (double)seed / 2 : 45;
        thing_id id = quarry_grow(pit, seed, radius);
        scree_mesh_inspection check = assert_lump_is_sound(pit, id);
        rock_form form;

        rock_form_draw(&form, NULL, seed, radius);
        assert_int_equal(check.parts, 1);
        assert_that(box_size(check.bounds).x >= 32 * form.cell_size);
        assert_that(largest_magnitude(check.bounds.min) < 1.25 * radius);
        assert_that(largest_magnitude(check.bounds.max) < 1.25 * radius);
        with_ore += shows_material(pit, id, MATERIAL_ORE);
        with_dust += shows_material(pit, id, MATERIAL_DUST);
    }

    assert_that(with_ore > 36 && with_dust > 24);
    quarry_close(pit);
}

TEST(the_families_have_shapes_of_their_own)
{
    quarry *pit = quarry_open(1);

    for (uint64_t base = 0; base < 4 * (uint64_t)ROCK_FAMILY_COUNT; base += ROCK_FAMILY_COUNT) {
        vec3 round = box_size(assert_lump_is_sound(pit, quarry_grow(pit, base + ROCK_ROUND, 20)).bounds);
        vec3 lengthy = box_size(assert_lump_is_sound(pit, quarry_grow(pit, base + ROCK_LONG, 20)).bounds);
        vec3 flat = box_size(assert_lump_is_sound(pit, quarry_grow(pit, base + ROCK_FLAT, 20)).bounds);
        thing_id arch = quarry_grow(pit, base + ROCK_ARCH, 20);

        assert_that(round.y > 0.6 * round.x && round.z > 0.6 * round.x);
        assert_that(lengthy.y < 0.6 * lengthy.x && lengthy.z < 0.6 * lengthy.x);
        assert_that(flat.y < 0.7 * flat.z);
        assert_that(!blocks_line(pit, arch, 0.1, 0.2) && blocks_line(pit, arch, 0.1, -12));
    }

    quarry_close(pit);
}

TEST(a_carve_takes_its_own_volume_and_moves_the_centre_away)
{
    quarry *pit = quarry_open(1);
    thing_id id = quarry_grow(pit, ROCK_ROUND, 20);
    lump before = *quarry_lump(pit, id);
    vec3 at = {5, 0, 0};
    blow_outcome outcome = quarry_carve(pit, id, at, at, 5);
    const lump *after = quarry_lump(pit, id);
    double removed = before.volume - after->volume;
    vec3 moment = minus(scaled(before.center, before.volume), scaled(after->center, after->volume));

    assert_that(outcome.has_changed && !outcome.has_ended && outcome.new_count == 0);
    assert_int_equal(after->revision, before.revision + 1);
    assert_near(removed, 523.6, 25);
    assert_near(length_of(minus(scaled(moment, 1 / removed), at)), 0, 0.05);
    assert_lump_is_sound(pit, id);
    quarry_close(pit);
}

TEST(a_carve_that_misses_changes_nothing)
{
    quarry *pit = quarry_open(1);
    thing_id id = quarry_grow(pit, ROCK_ROUND, 20);
    const scree_mesh *mesh = quarry_lump(pit, id)->mesh;
    uint64_t hash = matter_hash(pit->stuff);

    assert_false(quarry_carve(pit, id, (vec3){20, 20, 20}, (vec3){400, 20, 20}, 2).has_changed);
    assert_ptr_equal(quarry_lump(pit, id)->mesh, mesh);
    assert_int_equal(matter_hash(pit->stuff), hash);
    quarry_close(pit);
}

TEST(craters_in_a_row_make_a_tunnel)
{
    quarry *pit = quarry_open(1);
    thing_id id = quarry_grow(pit, ROCK_CRATERED, 20);

    for (int z = -22; z <= 22; z += 2) {
        assert_that(z > 8 || blocks_line(pit, id, 0.1, 0.2));
        quarry_carve(pit, id, (vec3){0, 0, z}, (vec3){0, 0, z + 1}, 2.2);
    }

    assert_false(blocks_line(pit, id, 0.1, 0.2));
    assert_true(blocks_line(pit, id, 3.1, 0.2));
    assert_int_equal(assert_lump_is_sound(pit, id).parts, 1);
    quarry_close(pit);
}

TEST(an_asteroid_that_is_dug_away_ends_and_yields_its_ore)
{
    quarry *pit = quarry_open(1);
    thing_id id = quarry_grow(pit, ROCK_ROUND, 20);
    double volume = quarry_lump(pit, id)->volume;
    blow_outcome outcome = quarry_carve(pit, id, (vec3){0}, (vec3){0}, 40);

    assert_that(outcome.has_ended && outcome.new_count == 0);
    assert_that(outcome.ore > 0.003 * volume && outcome.ore < 0.25 * volume);
    assert_null(matter_find(pit->stuff, id));
    assert_int_equal(matter_hash_of(pit->stuff, id), 0);
    quarry_close(pit);
}

TEST(a_cut_neck_leaves_two_asteroids_that_can_both_be_dug)
{
    quarry *pit = quarry_open(1);
    random_stream random = {3};

    for (uint64_t i = 0; i < 4; i++) {
        thing_id id = quarry_grow(pit, ROCK_DUMBBELL + i * ROCK_FAMILY_COUNT, 25);
        double whole = quarry_lump(pit, id)->volume;
        blow_outcome outcome = quarry_deal(pit, neck_cut(id, 25));
        const lump *kept = quarry_lump(pit, id), *lost = quarry_lump(pit, outcome.first_new);

        assert_int_equal(outcome.new_count, 1);
        assert_int_equal(lost->kind, THING_ASTEROID);
        assert_that(kept->center.x * lost->center.x < -100 && kept->volume > lost->volume);
        assert_near(kept->volume + lost->volume, 0.85 * whole, 0.14 * whole);

        for (int half = 0; half < 2; half++) {
            const lump *dug = half ? lost : kept;
            vec3 at = quarry_any_point(pit, dug->id, &random);
            double volume = dug->volume;

            assert_int_equal(assert_lump_is_sound(pit, dug->id).parts, 1);
            assert_true(quarry_carve(pit, dug->id, at, at, 3).has_changed);
            assert_near(dug->volume, volume - 60, 59);
        }
    }

    quarry_close(pit);
}

TEST(a_small_part_that_is_cut_off_is_a_boulder)
{
    quarry *pit = quarry_open(1);
    thing_id id = quarry_grow(pit, ROCK_LONG, 20);
    blow_outcome outcome = quarry_carve(pit, id, (vec3){5, -30, 0}, (vec3){5, 30, 0}, 11);

    assert_int_equal(outcome.new_count, 1);
    assert_int_equal(quarry_lump(pit, outcome.first_new)->kind, THING_BOULDER);
    assert_that(assert_lump_is_sound(pit, outcome.first_new).bounds.min.x > 5);
    assert_that(assert_lump_is_sound(pit, id).bounds.max.x < 5);
    quarry_close(pit);
}

TEST(a_shatter_keeps_the_volume_and_its_boulders_shatter_again)
{
    quarry *pit = quarry_open(1);
    random_stream random = {4};

    for (uint64_t seed = 0; seed < ROCK_FAMILY_COUNT; seed++) {
        thing_id id = quarry_grow(pit, seed, 24);

        if (seed % 2)
            quarry_carve(pit, id, (vec3){0, -30, 0}, (vec3){0, 30, 0}, 3);

        for (int round = 0; round < 2; round++) {
            double whole = quarry_lump(pit, id)->volume;
            vec3 at = quarry_any_point(pit, id, &random);
            blow_outcome outcome =
                quarry_deal(pit, (blow){.kind = BLOW_SHATTER, .target = id, .at = at, .seed = seed});

            assert_that(outcome.has_ended && outcome.new_count >= 3 && !matter_find(pit->stuff, id));
            assert_near(volume_of_new_things(pit, outcome), whole, 1e-4 * whole + 2 * ROCK_CRUMB_VOLUME);
            id = outcome.first_new;
            assert_int_equal(quarry_lump(pit, id)->kind, THING_BOULDER);
        }
    }

    quarry_close(pit);
}

TEST(a_form_gives_a_point_one_value_in_any_block)
{
    enum {
        SIDE = 21,
        COARSE_SIDE = 5,
        STEP = 4
    };

    static float distances[SIDE][SIDE][SIDE], coarse[COARSE_SIDE][COARSE_SIDE][COARSE_SIDE];
    static uint8_t materials[SIDE * SIDE * SIDE];
    grain *tile = test_allocate(1, sizeof *tile);
    rock_form form;

    grain_fill(tile);
    rock_form_draw(&form, tile, ROCK_CRATERED, 20);
    sample_rock(&form,
                &(scree_sample_block){{-3, -3, -3}, {SIDE, SIDE, SIDE}, 1, (float *)distances, materials});
    sample_rock(&form, &(scree_sample_block){
                           {0}, {COARSE_SIDE, COARSE_SIDE, COARSE_SIDE}, STEP, (float *)coarse, materials});

    for (int z = 0; z < COARSE_SIDE; z++)
        for (int y = 0; y < COARSE_SIDE; y++)
            for (int x = 0; x < COARSE_SIDE; x++)
                assert_near(coarse[z][y][x], distances[3 + STEP * z][3 + STEP * y][3 + STEP * x], 0);

    free(tile);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_asteroid_is_one_closed_rock_of_its_size_and_32_cells_or_more),
        cmocka_unit_test(the_families_have_shapes_of_their_own),
        cmocka_unit_test(a_carve_takes_its_own_volume_and_moves_the_centre_away),
        cmocka_unit_test(a_carve_that_misses_changes_nothing),
        cmocka_unit_test(craters_in_a_row_make_a_tunnel),
        cmocka_unit_test(an_asteroid_that_is_dug_away_ends_and_yields_its_ore),
        cmocka_unit_test(a_cut_neck_leaves_two_asteroids_that_can_both_be_dug),
        cmocka_unit_test(a_small_part_that_is_cut_off_is_a_boulder),
        cmocka_unit_test(a_shatter_keeps_the_volume_and_its_boulders_shatter_again),
        cmocka_unit_test(a_form_gives_a_point_one_value_in_any_block),
    };

    return RUN_TESTS(tests);
}
