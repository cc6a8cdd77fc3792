/* Running out of memory, and staying within it. */

#include "core/context.h"
#include "support/hoard.h"
#include "support/map/maps.h"
#include "support/map/soundness.h"
#include "support/mirror.h"

#include <stdlib.h>

/* A small world with a consumer of each kind, on an allocator that can be made to refuse. */
typedef struct trial {
    test_allocator allocator;
    scree_context *context;
    scree_world *map;
    mirror drawn, solid;
    scree_snapshot *earlier;
    saved_world save;

    hoard hoard;
    scree_error error;
} trial;

static edit_source small_edits(uint64_t seed)
{
    return (edit_source){.random = {seed}, .spread = 20, .size = 12, .material_count = 3};
}

static void begin_trial(trial *test, uint32_t threads)
{
    scree_context_desc desc = test_allocator_desc(&test->allocator, threads);
    edit_source source = small_edits(1);

    test->context = scree_context_create(SCREE_API_VERSION, &desc, NULL);
    test->map = scree_map_create(test->context, &(scree_map_desc){.chunk_vertices = 16}, NULL);

    queue_random_edits(test->map, &source, 8);
    apply_edit(test->map, circle_edit(SCREE_ADD, -40000, 7, 3));
    assert_ok(scree_world_set_anchor(test->map, 0, &(scree_box){{-25, 3, 0}, {-24, 9, 0}}, NULL));
    test->earlier = scree_snapshot_create(test->map, NULL);

    queue_random_edits(test->map, &source, 8);
    queue_edit(test->map, circle_edit(SCREE_SUBTRACT, -40000, 7, 4));
    apply_edit(test->map, rect_edit(SCREE_ADD, -25, 3, 25, 9));
    update_world(test->map);

    test->drawn = mirror_create(test->map);
    test->solid = mirror_create_collision(test->map, NULL);
    test->save = save_of(test->map);
}

static void end_trial(trial *test)
{
    hoard_release(&test->hoard);
    mirror_destroy(&test->drawn);
    mirror_destroy(&test->solid);
    scree_snapshot_destroy(test->earlier);
    scree_world_destroy(test->map);
    scree_context_destroy(test->context);

    free(test->save.bytes);
    assert_nothing_leaked(&test->allocator);
}

typedef void trial_step(trial *test);

/* Runs `step` with one allocation refused. If it fails, nothing may have changed and a second try must work.
   Returns the hash after whatever it queued. */
static uint64_t run_with_refusal(trial *test, trial_step *step, uint64_t allocations_before)
{
    uint64_t hash = hash_of(test->map);

    hoard_cached_blocks(&test->hoard, test->context, &test->allocator);
    test_allocator_refuse_after(&test->allocator, allocations_before);
    step(test);
    test_allocator_stop_refusing(&test->allocator);

    if (test->error.code != SCREE_OK) {
        assert_error(&test->error, SCREE_OUT_OF_MEMORY);
        assert_int_equal(test->allocator.refusals, 1);
        assert_int_equal(hash_of(test->map), hash);
        assert_int_equal(mirror_read(&test->drawn) + mirror_read(&test->solid), 0);

        step(test);
        assert_no_error(&test->error);
    }

    update_world(test->map);
    assert_mirror_catches_up(&test->drawn);
    assert_mirror_catches_up(&test->solid);
    return hash_of(test->map);
}

static void fail_each_allocation(trial_step *setup, trial_step *step, uint32_t threads)
{
    uint64_t expected_hash = 0;

    /* The first run refuses nothing, and gives the hash that all the others must reach. */
    for (uint64_t run = 0, refusals = 0; run < 2 || refusals > 0; run++) {
        trial test = {0};
        begin_trial(&test, threads);

        if (setup)
            setup(&test);

        uint64_t hash = run_with_refusal(&test, step, run == 0 ? UINT32_MAX : run - 1);

        if (run == 0)
            expected_hash = hash;

        assert_int_equal(hash, expected_hash);
        refusals = test.allocator.refusals;
        assert_true(run != 1 || refusals > 0);
        end_trial(&test);
    }
}

static void queue_splits_and_merges(trial *test)
{
    edit_source source = small_edits(2);

    queue_edit(test->map, circle_edit(SCREE_SUBTRACT, -10, -10, 20));
    queue_random_edits(test->map, &source, 6);
    queue_edit(test->map, circle_edit(SCREE_INTERSECT, 0, 0, 28));
    queue_edit(test->map, circle_edit(SCREE_ADD, 50000, 0, 3));
}

static void queue_a_cut_that_frees_pieces(trial *test)
{
    queue_edit(test->map, with_detach(rect_edit(SCREE_SUBTRACT, 5, -50, 6, 50)));
    queue_edit(test->map, circle_edit(SCREE_ADD, 10, 5, 3));
}

static void update(trial *test)
{
    scree_world_update(test->map, &test->error);
}

static void update_by_jobs(trial *test)
{
    for (uint32_t count; (count = scree_world_prepare(test->map, NULL)) > 0;)
        for (uint32_t i = 0; i < count; i++)
            scree_world_run_job(test->map, i, NULL);

    scree_world_commit(test->map, &test->error);
}

TEST(an_update_survives_each_allocation_failing)
{
    fail_each_allocation(queue_splits_and_merges, update, 1);
    fail_each_allocation(queue_splits_and_merges, update, 4);
    fail_each_allocation(queue_splits_and_merges, update_by_jobs, 1);
    fail_each_allocation(queue_a_cut_that_frees_pieces, update, 1);
}

static void queue_a_large_shape(trial *test)
{
    static scree_vec2 zigzag[6000];

    for (size_t i = 0; i < COUNT_OF(zigzag); i++)
        zigzag[i] = (scree_vec2){i % 2 ? 30.0 : 20.0, i + 1 < COUNT_OF(zigzag) ? 0.0 : 9.0};

    scree_edit edit = polygon_edit(SCREE_XOR, zigzag, COUNT_OF(zigzag));
    scree_world_edit(test->map, &edit, &test->error);
}

static void scatter(trial *test)
{
    scree_scatter_desc desc = {
        .max = {3, 3}, .rectangles = 900, .circles = 300, .min_size = 5, .max_size = 9};
    scree_map_scatter(test->map, &desc, &test->error);
}

TEST(queueing_survives_each_allocation_failing)
{
    fail_each_allocation(NULL, queue_a_large_shape, 1);
    fail_each_allocation(NULL, scatter, 1);
}

static void restore(trial *test)
{
    scree_world_restore(test->map, test->earlier, &test->error);
}

static void set_a_far_anchor(trial *test)
{
    scree_world_set_anchor(test->map, SCREE_MAX_ANCHORS - 1, &(scree_box){0}, &test->error);
}

TEST(restoring_and_anchoring_survive_each_allocation_failing)
{
    fail_each_allocation(NULL, restore, 1);
    fail_each_allocation(NULL, set_a_far_anchor, 1);
}

static void make_each_kind_of_object(trial *test)
{
    const mirrored_chunk *chunk = NULL;
    scree_error *error = &test->error;

    assert_that(mirror_next(&test->solid, &chunk));

    scree_collider_destroy(scree_collider_create(test->map, chunk->id, error));
    scree_outline_destroy(scree_outline_create(test->map, true, error));
    scree_snapshot_destroy(scree_snapshot_create(test->map, error));
    scree_feed_destroy(scree_feed_create(test->map, error));
    scree_world_save(test->map, test->save.bytes, test->save.size, error);

    scree_feed *feed = scree_feed_create_collision(test->map, error);
    scree_feed_set_region(feed, 1000, &(scree_box){{-9, -9, 0}, {9, 9, 0}}, error);
    scree_feed_destroy(feed);
}

static void load(trial *test)
{
    scree_world_destroy(scree_map_load(test->context, test->save.bytes, test->save.size, &test->error));
}

static void start_a_map_with_a_cloud(trial *test)
{
    scree_world *map = scree_map_create(test->context, &(scree_map_desc){.cloud_points = 12}, &test->error);

    scree_world_edit(map, &(scree_edit){.radius = 1, .segments = 5}, &test->error);
    scree_world_update(map, &test->error);
    scree_world_destroy(map);
}

TEST(making_objects_survives_each_allocation_failing)
{
    fail_each_allocation(NULL, make_each_kind_of_object, 1);
    fail_each_allocation(NULL, load, 1);
    fail_each_allocation(NULL, start_a_map_with_a_cloud, 1);
}

TEST(a_world_may_be_destroyed_in_the_middle_of_an_update)
{
    for (uint32_t rounds = 1; rounds <= 6; rounds++) {
        trial test = {0};

        begin_trial(&test, 1);
        queue_splits_and_merges(&test);
        queue_a_cut_that_frees_pieces(&test);

        for (uint32_t i = 0; i < rounds; i++)
            if (scree_world_prepare(test.map, NULL) > 0)
                assert_ok(scree_world_run_job(test.map, 0, NULL));

        end_trial(&test);
    }
}

static scree_context_info usage_of(const scree_context *context)
{
    scree_context_info info;
    assert_ok(scree_context_get_info(context, &info, NULL));
    return info;
}

TEST(a_world_on_two_threads_refuses_at_its_memory_limit_and_goes_on)
{
    const scree_context_desc desc = {.threads = 2, .memory_limit = 2000000};
    scree_context *context = scree_context_create(SCREE_API_VERSION, &desc, NULL);
    scree_world *map = scree_map_create(context, NULL, NULL);
    edit_source source = {.random = {1}, .spread = 2000, .size = 15, .material_count = 1};
    scree_error error = {0};
    double area = 0;

    for (int round = 0; error.code == SCREE_OK; round++) {
        assert_that(round < 10000);
        area = area_of(map);

        for (int i = 0; i < 20; i++) {
            scree_edit edit = next_edit(&source);
            scree_world_edit(map, &edit, &error);
        }

        if (error.code == SCREE_OK)
            scree_world_update(map, &error);
    }

    assert_error(&error, SCREE_OUT_OF_MEMORY);
    assert_in_range(usage_of(context).peak_bytes, desc.memory_limit / 2, desc.memory_limit);
    assert_true(area > 0 && area_of(map) == area);
    assert_ok(scree_world_discard(map, NULL));

    scree_context_destroy(context);
    scree_world_destroy(map);
}

TEST(a_snapshot_copies_no_geometry_and_most_edits_call_no_allocator)
{
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, NULL);
    scree_world *map = scree_map_create(context, NULL, NULL);
    edit_source source = landscape_edits(1);
    uint32_t quiet_count = 0;

    apply_random_edits(map, &source, 1000);

    for (int i = 0; i < 1000; i++) {
        uint64_t calls = usage_of(context).allocator_calls;

        apply_random_edits(map, &source, 1);
        quiet_count += usage_of(context).allocator_calls == calls;
    }

    assert_true(quiet_count > 500);

    uint64_t bytes = usage_of(context).bytes;
    scree_snapshot *snapshot = scree_snapshot_create(map, NULL);
    assert_true(usage_of(context).bytes <= bytes + 8192 + 128 * map_info_of(map).cell_count);

    scree_snapshot_destroy(snapshot);
    scree_context_destroy(context);
    finish_map(map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_update_survives_each_allocation_failing),
        cmocka_unit_test(queueing_survives_each_allocation_failing),
        cmocka_unit_test(restoring_and_anchoring_survive_each_allocation_failing),
        cmocka_unit_test(making_objects_survives_each_allocation_failing),
        cmocka_unit_test(a_world_may_be_destroyed_in_the_middle_of_an_update),
        cmocka_unit_test(a_world_on_two_threads_refuses_at_its_memory_limit_and_goes_on),
        cmocka_unit_test(a_snapshot_copies_no_geometry_and_most_edits_call_no_allocator),
    };

    return RUN_TESTS(tests);
}
