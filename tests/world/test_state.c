/* Snapshots, hashes and saves. */

#include "support/map/maps.h"
#include "support/map/soundness.h"
#include "support/mirror.h"

#include <stdlib.h>

static const scree_box anchor = {{-20, -20, 0}, {20, 20, 0}};

/* Edits whose outcome depends on the materials, the anchors, and the merges that are pending. */
static uint64_t play_on(scree_world *map, uint64_t seed)
{
    edit_source source = landscape_edits(seed);

    for (int i = 0; i < 60; i++) {
        scree_edit edit = next_edit(&source);

        edit.detach = i % 10 == 0;
        apply_edit(map, edit);
    }

    return hash_of(map);
}

/* No setting is the default, and merges are pending. */
static scree_world *new_map_in_mid_game(void)
{
    scree_world *map = new_map(&(scree_map_desc){.resolution = 1.0 / 64,
                                                 .chunk_vertices = 24,
                                                 .merges_per_update = 1,
                                                 .uv_scale = 0.125,
                                                 .collider_min_edge = 0.5});

    queue_landscape(map, 1);
    update_world(map);
    apply_edit(map, circle_edit(SCREE_ADD, 40, 40, 60));

    assert_ok(scree_world_set_anchor(map, 3, &anchor, NULL));
    assert_ok(scree_world_set_material(map, 2, &(scree_material){true, 0x808080FF}, NULL));
    assert_true(map_info_of(map).has_pending_merges);
    return map;
}

TEST(a_restored_world_goes_on_exactly_as_it_did_before)
{
    scree_world *map = new_map_in_mid_game();
    mirror drawn = mirror_create(map), solid = mirror_create_collision(map, NULL);

    uint64_t hash_before = hash_of(map);
    scree_snapshot *before = scree_snapshot_create(map, NULL);
    uint64_t hash_after = play_on(map, 2);
    scree_snapshot *after = scree_snapshot_create(map, NULL);

    for (uint64_t detour = 0; detour < 3; detour++) {
        assert_ok(scree_world_set_anchor(map, 3, NULL, NULL));
        assert_ok(scree_world_set_material(map, 2, &(scree_material){0}, NULL));
        play_on(map, 10 + detour);
        mirror_read(&drawn);
        mirror_read(&solid);

        assert_ok(scree_world_restore(map, after, NULL));
        assert_int_equal(hash_of(map), hash_after);
        assert_mirror_catches_up(&solid);

        assert_ok(scree_world_restore(map, before, NULL));
        assert_int_equal(hash_of(map), hash_before);
        assert_mirror_catches_up(&drawn);
        assert_mirror_catches_up(&solid);
        assert_map_is_sound(map);

        assert_int_equal(play_on(map, 2), hash_after);
        assert_mirror_catches_up(&drawn);
    }

    mirror_destroy(&drawn);
    mirror_destroy(&solid);
    scree_snapshot_destroy(before);
    finish_map(map);
    scree_snapshot_destroy(after);
}

TEST(a_restore_reports_only_the_chunks_that_differ_and_keeps_the_queue)
{
    scree_world *map = new_landscape(1);

    apply_edit(map, rect_edit(SCREE_ADD, 200, 200, 210, 210));
    settle_map(map);
    scree_snapshot *snapshot = scree_snapshot_create(map, NULL);

    apply_edit(map, rect_edit(SCREE_SUBTRACT, 204, 204, 205, 205));
    queue_edit(map, rect_edit(SCREE_SUBTRACT, 207, 207, 208, 208));

    mirror copy = mirror_create(map);
    assert_ok(scree_world_restore(map, snapshot, NULL));
    assert_int_equal(mirror_read(&copy), 1);

    update_world(map);
    assert_int_equal(material_at(map, 204.5, 204.5), 0);
    assert_int_equal(material_at(map, 207.5, 207.5), EMPTY);

    mirror_destroy(&copy);
    scree_snapshot_destroy(snapshot);
    finish_map(map);
}

TEST(an_id_names_the_same_cell_whatever_is_restored)
{
    scree_world *map = new_map(NULL);
    scree_snapshot *empty = scree_snapshot_create(map, NULL);
    scree_feed *feed = scree_feed_create(map, NULL);
    scree_change first, second;

    apply_edit(map, circle_edit(SCREE_ADD, 50, 50, 5));
    assert_that(scree_feed_next(feed, &first));

    assert_ok(scree_world_restore(map, empty, NULL));
    apply_edit(map, circle_edit(SCREE_ADD, -50, -50, 5));

    do
        assert_that(scree_feed_next(feed, &second));
    while (second.kind == SCREE_CHUNK_REMOVED);

    assert_int_not_equal(second.chunk, first.chunk);
    scree_snapshot_destroy(empty);
    finish_map(map);
}

TEST(a_snapshot_of_another_world_is_refused)
{
    scree_world *map = new_landscape(1), *other = new_landscape(2);
    scree_snapshot *foreign = scree_snapshot_create(other, NULL);
    uint64_t hash = hash_of(map);
    scree_error error = {0};

    scree_world_destroy(other);
    scree_world_restore(map, foreign, &error);
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    assert_int_equal(hash_of(map), hash);

    scree_snapshot_destroy(foreign);
    finish_map(map);
}

TEST(the_hash_covers_geometry_materials_and_anchors)
{
    scree_world *map = new_map(NULL);
    uint64_t hashes[6] = {hash_of(map)};

    apply_edit(map, rect_edit(SCREE_ADD, 0, 0, 5, 5));
    hashes[1] = hash_of(map);
    apply_edit(map, rect_edit(SCREE_ADD, 0, 0, 5, 5 + SCREE_MAP_DEFAULT_RESOLUTION));
    hashes[2] = hash_of(map);
    apply_edit(map, with_material(1, circle_edit(SCREE_PAINT, 0, 0, 50)));
    hashes[3] = hash_of(map);
    make_indestructible(map, 1);
    hashes[4] = hash_of(map);
    assert_ok(scree_world_set_anchor(map, 0, &anchor, NULL));
    hashes[5] = hash_of(map);

    for (size_t i = 0; i < COUNT_OF(hashes); i++)
        for (size_t j = 0; j < i; j++)
            assert_int_not_equal(hashes[i], hashes[j]);

    finish_map(map);
}

/* Ids may differ, so chunks are paired by their cells. */
static void assert_same_chunks(scree_world *a, scree_world *b)
{
    mirror one = mirror_create_collision(a, NULL), other = mirror_create_collision(b, NULL);
    uint32_t paired_count = 0;

    for (const mirrored_chunk *chunk = NULL; mirror_next(&one, &chunk);) {
        for (const mirrored_chunk *twin = NULL; mirror_next(&other, &twin);) {
            if (chunk->cell.min.x == twin->cell.min.x && chunk->cell.min.y == twin->cell.min.y) {
                assert_same_mesh(chunk->mesh, twin->mesh);
                assert_same_collider(chunk->collider, twin->collider);
                paired_count++;
            }
        }
    }

    assert_true(paired_count == one.chunk_count && paired_count == other.chunk_count);
    mirror_destroy(&one);
    mirror_destroy(&other);
}

TEST(a_loaded_world_goes_on_exactly_as_the_saved_one)
{
    scree_world *map = new_map_in_mid_game();

    for (uint64_t seed = 0; seed < 4; seed++) {
        scree_world *loaded = copy_through_save(map);
        saved_world save = save_of(map), second_save = save_of(loaded);

        assert_int_equal(scree_save_get_kind(save.bytes, save.size, NULL), SCREE_KIND_MAP);
        assert_int_equal(save.size, second_save.size);
        assert_memory_equal(save.bytes, second_save.bytes, save.size);

        assert_same_chunks(map, loaded);
        assert_int_equal(play_on(loaded, seed), play_on(map, seed));
        assert_same_chunks(map, loaded);

        free(save.bytes);
        free(second_save.bytes);
        finish_map(loaded);
    }

    finish_map(map);
}

TEST(a_cloud_that_is_still_to_come_survives_a_save)
{
    scree_world *map = new_map(&(scree_map_desc){.cloud_points = 5000, .cloud_seed = 9});
    scree_world *loaded = copy_through_save(map);

    assert_int_equal(play_on(loaded, 1), play_on(map, 1));
    finish_map(loaded);
    finish_map(map);
}

TEST(a_buffer_that_is_too_small_is_refused)
{
    scree_world *map = new_landscape(1);
    size_t short_size = scree_world_save(map, NULL, 0, NULL) - 1;
    void *buffer = test_allocate(short_size, 1);
    scree_error error = {0};

    assert_int_equal(scree_world_save(map, buffer, short_size, &error), 0);
    assert_error(&error, SCREE_OUT_OF_RANGE);

    free(buffer);
    scree_world_destroy(map);
}

TEST(user_data_is_no_part_of_the_state)
{
    scree_world *map = new_map(NULL);
    scree_snapshot *before = scree_snapshot_create(map, NULL);
    uint64_t hash = hash_of(map);

    assert_null(scree_world_get_user_data(map));
    scree_world_set_user_data(map, &hash);
    assert_int_equal(hash_of(map), hash);
    assert_ok(scree_world_restore(map, before, NULL));
    assert_ptr_equal(scree_world_get_user_data(map), &hash);

    scree_world_set_user_data(NULL, &hash);
    assert_null(scree_world_get_user_data(NULL));

    scree_snapshot_destroy(before);
    scree_world_destroy(map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restored_world_goes_on_exactly_as_it_did_before),
        cmocka_unit_test(a_restore_reports_only_the_chunks_that_differ_and_keeps_the_queue),
        cmocka_unit_test(an_id_names_the_same_cell_whatever_is_restored),
        cmocka_unit_test(a_snapshot_of_another_world_is_refused),
        cmocka_unit_test(the_hash_covers_geometry_materials_and_anchors),
        cmocka_unit_test(a_loaded_world_goes_on_exactly_as_the_saved_one),
        cmocka_unit_test(a_cloud_that_is_still_to_come_survives_a_save),
        cmocka_unit_test(a_buffer_that_is_too_small_is_refused),
        cmocka_unit_test(user_data_is_no_part_of_the_state),
    };

    return RUN_TESTS(tests);
}
