/* The thread pool. */

#include "core/atomic.h"
#include "core/pool.h"
#include "support/allocator.h"
#include "support/test.h"

enum {
    MOST_JOBS = 1000
};

typedef struct rig {
    test_allocator allocator;
    arena scratch;
    pool *workers;
    shared_count runs[MOST_JOBS];
} rig;

static void start_rig(rig *bench, uint32_t threads)
{
    scree_context_desc desc = test_allocator_desc(&bench->allocator, threads);

    bench->scratch.memory = heap_open(&desc);
    bench->workers = threads > 1 ? pool_create(bench->scratch.memory, threads) : NULL;
    assert_that(threads == 1 || bench->workers);
}

static void stop_rig(rig *bench)
{
    pool_destroy(bench->workers);
    arena_destroy(&bench->scratch);
    heap_close(bench->scratch.memory);
    assert_nothing_leaked(&bench->allocator);
}

static void count_run(void *user, uint32_t index, arena *scratch)
{
    rig *bench = user;

    if (arena_take_zeroed(scratch, 10000, 1))
        shared_add(&bench->runs[index], 1);
}

TEST(each_job_runs_once_and_its_scratch_comes_back)
{
    for (uint32_t threads = 1; threads <= 8; threads *= 2) {
        rig bench = {0};
        start_rig(&bench, threads);

        for (uint32_t count = 0; count < MOST_JOBS; count += 1 + count / 8) {
            pool_run(bench.workers, count_run, &bench, count, &bench.scratch);

            for (uint32_t i = 0; i < MOST_JOBS; i++)
                assert_int_equal(shared_exchange(&bench.runs[i], 0), i < count);
        }

        assert_true(bench.allocator.live_bytes < 100000 * (uint64_t)threads);
        stop_rig(&bench);
    }
}

/* Neither of two jobs ends before the other has begun, so one thread alone would never finish. */
static void meet(void *user, uint32_t index, arena *scratch)
{
    rig *bench = user;

    (void)scratch;
    shared_add(&bench->runs[index], 1);

    for (uint32_t turn = 0; shared_load(&bench->runs[1 - index]) == 0; turn++)
        spin_pause(turn);
}

TEST(jobs_really_run_side_by_side)
{
    rig bench = {0};

    start_rig(&bench, 2);
    pool_run(bench.workers, meet, &bench, 2, &bench.scratch);
    assert_int_equal(shared_load(&bench.runs[0]) + shared_load(&bench.runs[1]), 2);
    stop_rig(&bench);
}

static void run_inner_batch(void *user, uint32_t index, arena *scratch)
{
    rig *bench = user;

    (void)index;
    pool_run(bench->workers, count_run, bench, MOST_JOBS, scratch);
}

TEST(a_caller_that_finds_the_pool_busy_works_alone)
{
    rig bench = {0};

    start_rig(&bench, 4);
    pool_run(bench.workers, run_inner_batch, &bench, 10, &bench.scratch);

    for (uint32_t i = 0; i < MOST_JOBS; i++)
        assert_int_equal(shared_load(&bench.runs[i]), 10);

    stop_rig(&bench);
}

/* Adds the length of its range to each item. */
static void count_range(void *user, uint32_t first, uint32_t end, arena *scratch)
{
    rig *bench = user;

    (void)scratch;

    for (uint32_t i = first; i < end; i++)
        shared_add(&bench->runs[i], end - first);
}

static void check_ranges(rig *bench, uint32_t count, uint32_t grain)
{
    uint32_t rest = count % grain;

    pool_run_ranges(bench->workers, count_range, bench, count, grain, &bench->scratch);

    for (uint32_t i = 0; i < MOST_JOBS; i++)
        assert_int_equal(shared_exchange(&bench->runs[i], 0), i < count - rest ? grain : (i < count) * rest);
}

TEST(ranges_cover_each_item_once_and_only_the_last_is_short)
{
    static const uint32_t grains[] = {1, 7, 64, UINT32_MAX};

    for (uint32_t threads = 1; threads <= 4; threads *= 2) {
        rig bench = {0};
        start_rig(&bench, threads);

        for (uint32_t count = 0; count < MOST_JOBS; count += 1 + count / 4)
            for (size_t i = 0; i < COUNT_OF(grains); i++)
                check_ranges(&bench, count, grains[i]);

        stop_rig(&bench);
    }
}

TEST(workers_answer_under_any_number_of_holds_and_after_them)
{
    static const bool holds[] = {true, true, false, false, true};
    rig bench = {0};

    pool_hold(NULL, true);
    start_rig(&bench, 2);

    for (size_t i = 0; i < COUNT_OF(holds); i++) {
        pool_hold(bench.workers, holds[i]);
        pool_run(bench.workers, meet, &bench, 2, &bench.scratch);
        assert_int_equal(shared_exchange(&bench.runs[0], 0) + shared_exchange(&bench.runs[1], 0), 2);
    }

    /* The last hold does not keep them from stopping. */
    stop_rig(&bench);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_job_runs_once_and_its_scratch_comes_back),
        cmocka_unit_test(jobs_really_run_side_by_side),
        cmocka_unit_test(a_caller_that_finds_the_pool_busy_works_alone),
        cmocka_unit_test(ranges_cover_each_item_once_and_only_the_last_is_short),
        cmocka_unit_test(workers_answer_under_any_number_of_holds_and_after_them),
    };

    return RUN_TESTS(tests);
}
