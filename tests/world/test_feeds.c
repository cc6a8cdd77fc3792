/* Feeds. The mirror checks each change as it reads: its kind, its index, and that it comes once. */

#include "support/map/maps.h"
#include "support/map/soundness.h"
#include "support/mirror.h"

TEST(a_new_feed_starts_with_every_chunk_and_then_falls_silent)
{
    scree_world *map = new_landscape(1);
    mirror copy = mirror_create(map);

    assert_true(copy.chunk_count > 10);
    assert_int_equal(copy.chunk_count, world_info_of(map).chunk_count);
    assert_int_equal(mirror_read(&copy), 0);

    mirror_destroy(&copy);
    scree_world_destroy(map);
}

TEST(consumers_at_any_pace_arrive_at_the_same_world)
{
    scree_world *map = new_map(&(scree_map_desc){.chunk_vertices = 16, .merges_per_update = 8});
    mirror eager = mirror_create(map), lazy = mirror_create(map), nibbling = mirror_create(map);
    edit_source source = landscape_edits(1);

    for (int i = 1; i <= 600; i++) {
        if (i % 100 == 90)
            queue_edit(map, circle_edit(i % 200 == 90 ? SCREE_SUBTRACT : SCREE_ADD, 20, 0, 110));

        apply_random_edits(map, &source, 1);
        mirror_read(&eager);
        mirror_read_some(&nibbling, 2);

        if (i % 150 == 0) {
            assert_mirror_catches_up(&eager);
            assert_mirror_catches_up(&lazy);
            assert_mirror_catches_up(&nibbling);
        }
    }

    mirror_destroy(&lazy);
    mirror_destroy(&eager);
    mirror_destroy(&nibbling);
    finish_map(map);
}

TEST(a_chunk_that_came_and_went_unread_is_never_reported)
{
    scree_world *map = new_map(NULL);
    mirror copy = mirror_create(map);

    apply_edit(map, circle_edit(SCREE_ADD, 50, 50, 5));
    apply_edit(map, circle_edit(SCREE_SUBTRACT, 50, 50, 6));
    assert_int_equal(mirror_read(&copy), 0);

    mirror_destroy(&copy);
    scree_world_destroy(map);
}

TEST(an_edit_reports_only_the_chunks_that_it_changed)
{
    scree_world *map = new_landscape(1);

    apply_edit(map, rect_edit(SCREE_ADD, 200, 200, 210, 210));
    settle_map(map);
    mirror copy = mirror_create(map);

    apply_edit(map, circle_edit(SCREE_ADD, 205, 205, 2));
    apply_edit(map, circle_edit(SCREE_SUBTRACT, 220, 220, 2));
    assert_int_equal(mirror_read(&copy), 0);

    apply_edit(map, rect_edit(SCREE_SUBTRACT, 204, 204, 205, 205));
    assert_int_equal(mirror_read(&copy), 1);

    mirror_destroy(&copy);
    scree_world_destroy(map);
}

TEST(ids_are_never_reused_but_their_indices_are)
{
    static uint64_t seen[20000];
    uint32_t seen_count = 0, most_chunks = 0;

    scree_world *map = new_map(NULL);
    scree_feed *feed = scree_feed_create(map, NULL);

    for (uint64_t round = 0; round < 40; round++) {
        if (round % 2 == 0)
            queue_landscape(map, round);
        else
            queue_edit(map, circle_edit(SCREE_SUBTRACT, 0, 0, 300));

        update_world(map);

        if (world_info_of(map).chunk_count > most_chunks)
            most_chunks = (uint32_t)world_info_of(map).chunk_count;

        settle_map(map);

        for (scree_change change; scree_feed_next(feed, &change);) {
            if (change.kind != SCREE_CHUNK_ADDED)
                continue;

            for (uint32_t i = 0; i < seen_count; i++)
                assert_that(seen[i] != change.chunk);

            assert_that(seen_count < COUNT_OF(seen));
            assert_in_range((uint32_t)change.chunk, 0, 4 * most_chunks);
            seen[seen_count++] = change.chunk;
        }
    }

    assert_true(seen_count > 8 * most_chunks);
    scree_world_destroy(map);
}

TEST(a_collision_feed_is_empty_until_it_has_a_region)
{
    scree_world *map = new_landscape(1);
    scree_feed *feed = scree_feed_create_collision(map, NULL);
    scree_change change;

    apply_edit(map, circle_edit(SCREE_XOR, 0, 0, 20));
    assert_false(scree_feed_next(feed, &change));

    assert_ok(scree_feed_set_region(feed, 7, &(scree_box){{-50, -50, 0}, {50, 50, 0}}, NULL));
    assert_true(scree_feed_next(feed, &change) && change.kind == SCREE_CHUNK_ADDED);
    scree_world_destroy(map);
}

static bool boxes_meet(const scree_box *a, const scree_box *b)
{
    return a->min.x <= b->max.x && b->min.x <= a->max.x && a->min.y <= b->max.y && b->min.y <= a->max.y;
}

static void assert_holds_the_regions(mirror *copy, const scree_box regions[2])
{
    mirror all = mirror_create(copy->world);
    uint32_t expected_count = 0;

    mirror_read(copy);

    for (const mirrored_chunk *chunk = NULL; mirror_next(&all, &chunk);) {
        const mirrored_chunk *held = mirror_find(copy, chunk->id);

        assert_int_equal(held != NULL,
                         boxes_meet(&chunk->cell, &regions[0]) || boxes_meet(&chunk->cell, &regions[1]));

        if (held) {
            assert_same_mesh(held->mesh, chunk->mesh);
            expected_count++;
        }
    }

    assert_int_equal(copy->chunk_count, expected_count);
    mirror_destroy(&all);
}

TEST(a_collision_feed_holds_the_chunks_that_meet_its_moving_regions)
{
    const uint32_t indices[2] = {0, SCREE_MAX_FEED_REGIONS - 1};
    scree_box regions[2] = {{{-9, -9, 0}, {9, 9, 0}}, {{-9, -9, 0}, {9, 9, 0}}};

    scree_world *map = new_landscape(1);
    mirror copy = mirror_create_collision(map, &regions[0]);
    edit_source source = landscape_edits(2);

    for (uint32_t i = 1; i <= 120; i++) {
        scree_vec2 at = next_point(&source);

        regions[i % 2] = (scree_box){{at.x, at.y, 0}, {at.x + 40, at.y + 25, 0}};
        assert_ok(scree_feed_set_region(copy.feed, indices[i % 2], &regions[i % 2], NULL));
        apply_random_edits(map, &source, i % 3);

        if (i % 4 != 0)
            assert_holds_the_regions(&copy, regions);
    }

    assert_ok(scree_feed_set_region(copy.feed, indices[0], NULL, NULL));
    assert_ok(scree_feed_set_region(copy.feed, indices[1], NULL, NULL));
    mirror_read(&copy);
    assert_int_equal(copy.chunk_count, 0);

    mirror_destroy(&copy);
    scree_world_destroy(map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_feed_starts_with_every_chunk_and_then_falls_silent),
        cmocka_unit_test(consumers_at_any_pace_arrive_at_the_same_world),
        cmocka_unit_test(a_chunk_that_came_and_went_unread_is_never_reported),
        cmocka_unit_test(an_edit_reports_only_the_chunks_that_it_changed),
        cmocka_unit_test(ids_are_never_reused_but_their_indices_are),
        cmocka_unit_test(a_collision_feed_is_empty_until_it_has_a_region),
        cmocka_unit_test(a_collision_feed_holds_the_chunks_that_meet_its_moving_regions),
    };

    return RUN_TESTS(tests);
}
