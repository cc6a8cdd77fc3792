/* Every feature at once, in random order, on grids so coarse that rounding is the rule. */

#include "support/map/maps.h"
#include "support/map/soundness.h"
#include "support/mirror.h"

typedef struct game {
    scree_world *map;
    edit_source source;
    mirror drawn, solid;

    scree_snapshot *snapshot;
    uint64_t snapshot_hash;
} game;

static bool one_in(game *play, uint32_t chances)
{
    return random_below(&play->source.random, chances) == 0;
}

static void take_snapshot(game *play)
{
    scree_snapshot_destroy(play->snapshot);
    play->snapshot = scree_snapshot_create(play->map, NULL);
    play->snapshot_hash = hash_of(play->map);
}

static game start_game(uint64_t seed)
{
    game play = {.source = {.random = {seed}, .material_count = 3}};
    random_stream *random = &play.source.random;
    scree_map_desc desc = {.resolution = 1};

    desc.chunk_vertices = 8U << random_below(random, 4);
    desc.merges_per_update = 1 + random_below(random, 8);
    desc.cloud_points = one_in(&play, 8) ? 20 : 0;
    desc.collider_min_edge = random_below(random, 4);

    play.source.spread = 8U << random_below(random, 6);
    play.source.size = random_between(random, 0.2, 1) * play.source.spread;

    play.map = new_map(&desc);
    play.drawn = mirror_create(play.map);
    play.solid = mirror_create_collision(play.map, NULL);
    take_snapshot(&play);
    return play;
}

static void change_settings(game *play)
{
    scree_vec2 at = next_point(&play->source);
    double size = play->source.size;
    scree_box anchor = {{at.x, at.y, 0}, {at.x + size, at.y + size, 0}};
    scree_material material = {.indestructible = one_in(play, 3)};

    assert_ok(scree_world_set_anchor(play->map, random_below(&play->source.random, 4), &anchor, NULL));
    assert_ok(scree_world_set_material(play->map, 2, &material, NULL));
}

/* The same batch must take the map and a copy loaded from its save to the same state. */
static void play_batch(game *play)
{
    scree_world *twin = copy_through_save(play->map);

    do {
        scree_edit edit = next_edit(&play->source);

        edit.detach = one_in(play, 6);
        edit.op = one_in(play, 50) ? SCREE_INTERSECT : edit.op;
        queue_edit(play->map, edit);
        queue_edit(twin, edit);
    } while (!one_in(play, 4));

    update_world(play->map);
    update_world(twin);
    assert_int_equal(hash_of(twin), hash_of(play->map));
    scree_world_destroy(twin);
}

static void check_pieces(scree_world *map)
{
    for (scree_edit_result result; scree_world_next_result(map, &result);) {
        for (uint32_t i = 0; i < result.piece_count; i++) {
            scree_piece_data piece;

            assert_ok(scree_piece_get_data(result.pieces[i], &piece, NULL));
            assert_true(result.has_changed && piece.volume > 0 && piece.inertia[8] > 0);
            assert_near(mesh_area(piece.mesh), piece.volume, 1e-9 * piece.volume);
        }
    }
}

static void play_turn(game *play)
{
    if (one_in(play, 5))
        change_settings(play);

    play_batch(play);
    check_pieces(play->map);

    if (one_in(play, 10))
        take_snapshot(play);

    if (one_in(play, 12)) {
        assert_ok(scree_world_restore(play->map, play->snapshot, NULL));
        assert_int_equal(hash_of(play->map), play->snapshot_hash);
    }

    if (one_in(play, 2)) {
        assert_mirror_catches_up(&play->drawn);
        assert_mirror_catches_up(&play->solid);
        assert_map_is_sound(play->map);
    }
}

TEST(any_mix_of_calls_keeps_the_map_its_feeds_and_its_saves_true)
{
    for (uint64_t seed = 0; seed < 30; seed++) {
        game play = start_game(seed);

        for (int turn = 0; turn < 30; turn++)
            play_turn(&play);

        mirror_destroy(&play.drawn);
        mirror_destroy(&play.solid);
        scree_snapshot_destroy(play.snapshot);
        finish_map(play.map);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_mix_of_calls_keeps_the_map_its_feeds_and_its_saves_true),
    };

    return RUN_TESTS(tests);
}
