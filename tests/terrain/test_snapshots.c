/* A terrain's state is its edits alone: it outlives unloading, and goes back to a snapshot. */

#include "support/terrain/terrains.h"

static const scree_noise_desc bumps = {.octaves = 2, .wavelength = 32, .relief = 8};
static const scree_terrain_desc bumpy = {.field = SCREE_FIELD_NOISE, .noise = &bumps, .seed = 5};
static const scree_viewer home = {.at = {3, 5, 7}, .radius = 150, .detail = 64};
static const scree_viewer away = {.at = {1e6, 0, -1e7}, .radius = 60};

static void queue_digs(scree_world *terrain, uint64_t seed)
{
    static const int32_t ops[] = {SCREE_ADD, SCREE_SUBTRACT, SCREE_PAINT, SCREE_SMOOTH};

    random_stream random = {seed};

    for (uint32_t i = 0; i < 12; i++) {
        vec3 at = random_point_near(&random, (vec3){0}, 120);

        at.y /= 30;
        queue_edit(terrain, with_material(i % 3, ball_edit(ops[i % COUNT_OF(ops)], at, 7)));
    }
}

static void look_from(scree_world *terrain, scree_viewer viewer)
{
    set_viewer(terrain, 0, viewer);
    settle_terrain(terrain);
}

TEST(edits_give_the_same_terrain_loaded_or_not_and_outlive_unloading_and_saving)
{
    scree_world *watched = new_terrain(&bumpy), *unseen = new_terrain(&bumpy);

    look_from(watched, home);

    uint64_t unedited = skin_hash_of(watched);

    assert_int_equal(hash_of(watched), hash_of(unseen));
    queue_digs(watched, 1);
    queue_digs(unseen, 1);
    update_world(watched);
    update_world(unseen);

    uint64_t hash = hash_of(watched), skin = skin_hash_of(watched);

    assert_int_not_equal(skin, unedited);
    assert_int_equal(hash_of(unseen), hash);
    look_from(watched, away);
    assert_int_equal(hash_of(watched), hash);

    scree_world *const terrains[] = {watched, unseen, terrain_through_save(watched, NULL)};

    for (size_t i = 0; i < COUNT_OF(terrains); i++) {
        look_from(terrains[i], home);
        assert_int_equal(hash_of(terrains[i]), hash);
        assert_int_equal(skin_hash_of(terrains[i]), skin);
        scree_world_destroy(terrains[i]);
    }
}

TEST(a_snapshot_brings_back_the_state_and_the_meshes_at_once)
{
    scree_terrain_desc desc = bumpy;

    desc.budget = 5;

    scree_world *terrain = new_terrain(&desc);
    mirror drawn = mirror_create(terrain),
           physics = mirror_of_region(terrain, (scree_box){{0, -9, -99}, {99, 9, 99}});
    scree_snapshot *snapshots[3];
    uint64_t hashes[3], skins[3], colliders[3];

    look_from(terrain, home);

    for (uint32_t i = 0; i < 3; i++) {
        mirror_read(&physics);
        snapshots[i] = scree_snapshot_create(terrain, NULL);
        hashes[i] = hash_of(terrain);
        skins[i] = skin_hash_of(terrain);
        colliders[i] = survey_mirror(&physics, NULL).hash;
        queue_digs(terrain, i);
        update_world(terrain);
        assert_int_not_equal(hash_of(terrain), hashes[i]);
    }

    for (uint32_t turn = 0; turn < 4; turn++) {
        uint32_t i = (1 + 2 * turn) % 3;

        assert_ok(scree_world_restore(terrain, snapshots[i], NULL));
        mirror_read(&drawn);
        mirror_read(&physics);
        assert_int_equal(hash_of(terrain), hashes[i]);
        assert_int_equal(survey_mirror(&drawn, NULL).hash, skins[i]);
        assert_int_equal(survey_mirror(&physics, NULL).hash, colliders[i]);
    }

    mirror_destroy(&drawn);
    mirror_destroy(&physics);
    scree_world_destroy(terrain);

    for (uint32_t i = 0; i < 3; i++)
        scree_snapshot_destroy(snapshots[i]);
}

TEST(restoring_keeps_the_viewers_and_reports_only_what_differs)
{
    scree_world *terrain = new_terrain(&bumpy);
    mirror drawn = mirror_create(terrain);

    look_from(terrain, home);

    scree_snapshot *before = scree_snapshot_create(terrain, NULL);

    look_from(terrain, away);

    uint64_t skin = skin_hash_of(terrain);

    assert_true(apply_edit(terrain, ball_edit(SCREE_ADD, plus(away.at, (vec3){16, 16, 16}), 3)).has_changed);
    mirror_read(&drawn);
    assert_ok(scree_world_restore(terrain, before, NULL));
    assert_in_range(mirror_read(&drawn), 1, 2);
    assert_int_equal(survey_mirror(&drawn, NULL).hash, skin);

    assert_ok(scree_world_restore(terrain, before, NULL));
    assert_int_equal(mirror_read(&drawn), 0);

    scree_snapshot_destroy(before);
    mirror_destroy(&drawn);
    scree_world_destroy(terrain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edits_give_the_same_terrain_loaded_or_not_and_outlive_unloading_and_saving),
        cmocka_unit_test(a_snapshot_brings_back_the_state_and_the_meshes_at_once),
        cmocka_unit_test(restoring_keeps_the_viewers_and_reports_only_what_differs),
    };

    return RUN_TESTS(tests);
}
