/* Updating on threads and on a caller's own job system: every way gives the same bits. */

#include "core/atomic.h"
#include "support/map/maps.h"
#include "support/map/soundness.h"
#include "support/mirror.h"

enum {
    BATCH_COUNT = 6
};

/* Batches large and small, with an intersection and with pieces that come loose. */
static void queue_batch(scree_world *map, uint32_t batch)
{
    edit_source source = landscape_edits(batch);

    if (batch == 0) {
        assert_ok(scree_world_set_anchor(map, 0, &(scree_box){{-20, -20, 0}, {20, 20, 0}}, NULL));
        queue_landscape(map, 1);
    }

    queue_random_edits(map, &source, batch % 2 ? 3 : 150);
    queue_edit(map, circle_edit(batch == 3 ? SCREE_INTERSECT : SCREE_XOR, batch, 0, 80));

    if (batch >= 4) {
        queue_edit(map, with_detach(rect_edit(SCREE_SUBTRACT, 10 * batch, -200, 10 * batch + 1, 200)));
        queue_random_edits(map, &source, 5);
    }
}

static void mix(uint64_t *digest, uint64_t bits)
{
    *digest = scramble(*digest + bits + 1);
}

static void mix_bytes(uint64_t *digest, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        mix(digest, ((const uint8_t *)bytes)[i]);
}

/* Adds all that a game sees of an update: the state, the results, and the feed in its order. */
static void digest_update(scree_world *map, scree_feed *feed, uint64_t *digest)
{
    mix(digest, hash_of(map));

    for (scree_edit_result result; scree_world_next_result(map, &result);) {
        mix(digest, result.piece_count);
        mix_bytes(digest, &result.bounds, sizeof result.bounds);

        for (uint32_t i = 0; i < result.amount_count; i++) {
            mix_bytes(digest, &result.amounts[i].removed, sizeof(double));
            mix_bytes(digest, &result.amounts[i].added, sizeof(double));
        }
    }

    for (scree_change change; scree_feed_next(feed, &change);) {
        scree_mesh_data mesh = change.mesh ? mesh_data_of(change.mesh) : (scree_mesh_data){0};

        mix(digest, change.chunk);
        mix_bytes(digest, mesh.positions, 3 * sizeof(float) * mesh.vertex_count);
        mix_bytes(digest, mesh.indices, 3 * sizeof(uint32_t) * mesh.triangle_count);
    }
}

static uint64_t digest_of_play(void (*update)(scree_world *), uint32_t threads)
{
    scree_world *map = new_map_on_threads(NULL, threads);
    scree_feed *feed = scree_feed_create(map, NULL);
    uint64_t digest = 0;

    for (uint32_t batch = 0; batch < BATCH_COUNT; batch++) {
        queue_batch(map, batch);
        update(map);
        digest_update(map, feed, &digest);
    }

    finish_map(map);
    return digest;
}

TEST(one_two_and_eight_threads_give_the_same_bits)
{
    uint64_t expected = digest_of_play(update_world, 1);

    for (int repeat = 0; repeat < 3; repeat++) {
        assert_int_equal(digest_of_play(update_world, 2), expected);
        assert_int_equal(digest_of_play(update_world, 8), expected);
    }
}

/* Every compiler and platform must give this. It changes only with a change of method or of the save. */
TEST(the_bits_are_the_same_on_every_platform)
{
    assert_int_equal(digest_of_play(update_world, 1), 0x3E102D81FAD2F784U);
}

static void update_backwards(scree_world *map)
{
    for (uint32_t count; (count = scree_world_prepare(map, NULL)) > 0;)
        while (count > 0)
            assert_ok(scree_world_run_job(map, --count, NULL));

    assert_ok(scree_world_commit(map, NULL));
}

static void update_leaving_jobs_out(scree_world *map)
{
    for (uint32_t count; (count = scree_world_prepare(map, NULL)) > 0;)
        for (uint32_t i = 1; i < count; i += 2)
            assert_ok(scree_world_run_job(map, i, NULL));

    assert_ok(scree_world_commit(map, NULL));
}

static void update_committing_early(scree_world *map)
{
    assert_true(scree_world_prepare(map, NULL) > 0);
    assert_ok(scree_world_commit(map, NULL));
}

typedef struct job_queue {
    scree_world *map;
    uint32_t count;
    shared_count next, failures;
} job_queue;

static void run_jobs_and_queries(void *argument)
{
    job_queue *jobs = argument;
    scree_sample sample;

    for (uint32_t index; (index = shared_add(&jobs->next, 1)) < jobs->count;)
        if (scree_world_run_job(jobs->map, index, NULL) != SCREE_OK ||
            scree_world_query_point(jobs->map, &(scree_vec3){index % 90, 1, 0}, &sample, NULL) != SCREE_OK)
            shared_add(&jobs->failures, 1);
}

static void update_on_own_threads(scree_world *map)
{
    for (job_queue jobs = {.map = map}; (jobs.count = scree_world_prepare(map, NULL)) > 0;) {
        thread workers[4];
        shared_store(&jobs.next, 0);

        for (size_t i = 0; i < COUNT_OF(workers); i++) {
            workers[i] = (thread){.main = run_jobs_and_queries, .argument = &jobs};
            assert_that(thread_start(&workers[i]));
        }

        for (size_t i = 0; i < COUNT_OF(workers); i++)
            thread_join(&workers[i]);

        assert_int_equal(shared_load(&jobs.failures), 0);
    }

    assert_ok(scree_world_commit(map, NULL));
}

TEST(jobs_in_any_order_give_the_bits_of_an_update)
{
    uint64_t expected = digest_of_play(update_world, 1);

    assert_int_equal(digest_of_play(update_backwards, 1), expected);
    assert_int_equal(digest_of_play(update_leaving_jobs_out, 1), expected);
    assert_int_equal(digest_of_play(update_committing_early, 2), expected);
    assert_int_equal(digest_of_play(update_on_own_threads, 1), expected);
}

TEST(nothing_is_published_before_the_commit)
{
    scree_world *map = new_landscape(1);
    mirror copy = mirror_create(map);
    uint64_t hash = hash_of(map);

    queue_batch(map, 2);

    for (uint32_t count; (count = scree_world_prepare(map, NULL)) > 0;) {
        for (uint32_t i = 0; i < count; i++)
            assert_ok(scree_world_run_job(map, i, NULL));

        assert_int_equal(hash_of(map), hash);
        assert_int_equal(mirror_read(&copy), 0);
        assert_map_is_sound(map);
    }

    assert_ok(scree_world_commit(map, NULL));
    assert_int_not_equal(hash_of(map), hash);
    assert_mirror_catches_up(&copy);

    mirror_destroy(&copy);
    finish_map(map);
}

TEST(edits_queued_after_the_first_prepare_wait_for_the_next_update)
{
    scree_world *map = new_map(NULL), *twin = new_map(NULL);

    queue_batch(twin, 0);
    update_world(twin);

    queue_batch(map, 0);
    assert_true(scree_world_prepare(map, NULL) > 0);
    queue_batch(map, 2);
    assert_ok(scree_world_commit(map, NULL));
    assert_int_equal(hash_of(map), hash_of(twin));

    queue_batch(twin, 2);
    update_world(twin);
    update_world(map);
    assert_int_equal(hash_of(map), hash_of(twin));

    scree_world_destroy(twin);
    finish_map(map);
}

TEST(discard_spares_the_edits_that_prepare_has_taken)
{
    scree_world *map = new_map(NULL);

    queue_edit(map, rect_edit(SCREE_ADD, 0, 0, 2, 2));
    scree_world_prepare(map, NULL);
    queue_edit(map, rect_edit(SCREE_ADD, 0, 0, 9, 9));
    assert_ok(scree_world_discard(map, NULL));
    assert_ok(scree_world_commit(map, NULL));
    update_world(map);

    assert_near(area_of(map), 4, 0);
    finish_map(map);
}

TEST(calls_at_the_wrong_moment_are_refused_and_do_no_harm)
{
    scree_world *map = new_map(NULL);
    scree_snapshot *snapshot = scree_snapshot_create(map, NULL);
    scree_error error = {0};

    assert_int_not_equal(scree_world_run_job(map, 0, NULL), SCREE_OK);

    queue_edit(map, rect_edit(SCREE_ADD, -2, -2, 2, 2));
    uint32_t count = scree_world_prepare(map, NULL);

    assert_int_not_equal(scree_world_run_job(map, count, NULL), SCREE_OK);
    scree_world_restore(map, snapshot, &error);
    assert_error(&error, SCREE_BAD_STATE);
    scree_world_set_anchor(map, 0, &(scree_box){0}, &error);
    assert_error(&error, SCREE_BAD_STATE);

    assert_ok(scree_world_commit(map, NULL));
    assert_near(area_of(map), 16, 0);
    scree_snapshot_destroy(snapshot);
    finish_map(map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_two_and_eight_threads_give_the_same_bits),
        cmocka_unit_test(the_bits_are_the_same_on_every_platform),
        cmocka_unit_test(jobs_in_any_order_give_the_bits_of_an_update),
        cmocka_unit_test(nothing_is_published_before_the_commit),
        cmocka_unit_test(edits_queued_after_the_first_prepare_wait_for_the_next_update),
        cmocka_unit_test(discard_spares_the_edits_that_prepare_has_taken),
        cmocka_unit_test(calls_at_the_wrong_moment_are_refused_and_do_no_harm),
    };

    return RUN_TESTS(tests);
}
