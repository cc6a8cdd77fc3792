/* Threads claim runs of job indices, the caller from the front of a batch and the workers from its back. So
   in each round of an update a thread tends to get the chunks that its cache already holds. After a batch a
   worker spins for a moment before it sleeps, as the next round usually follows at once. */

#include "core/pool.h"

#include "core/atomic.h"

enum {
    /* Some tens of microseconds: about what it costs to wake a sleeping thread. */
    TURNS_BEFORE_SLEEPING = 2048,

    /* Each thread makes about this many claims on a batch, which evens out jobs of unequal cost. */
    CLAIMS_PER_THREAD = 32,
};

typedef struct batch {
    job_function *function;
    void *user;
    uint32_t count, claim_size, claim_count;
    shared_count claims, worker_claims;
    shared_count helpers; /* workers that are inside the batch */
} batch;

struct pool {
    heap *memory;
    monitor gate;
    shared_count busy;
    shared_count signals; /* counts the batches, and the order to stop */
    shared_count stopping;
    shared_count holds;

    spin_lock door; /* guards `open`, so that no worker enters a batch after it has closed */
    batch *open;

    uint32_t wanted_count, started_count;
    thread threads[];
};

static void run_range(job_function *function, void *user, uint32_t first, uint32_t count, arena *scratch)
{
    arena_mark mark = arena_save(scratch);

    for (uint32_t i = 0; i < count; i++) {
        function(user, first + i, scratch);
        arena_rewind(scratch, mark);
    }
}

static void run_claims(batch *work, bool is_caller, arena *scratch)
{
    for (uint32_t turn = 0; shared_add(&work->claims, 1) < work->claim_count; turn++) {
        uint32_t claim = is_caller ? turn : work->claim_count - 1 - shared_add(&work->worker_claims, 1);
        uint32_t first = claim * work->claim_size;
        uint32_t left = work->count - first;

        run_range(work->function, work->user, first, left < work->claim_size ? left : work->claim_size,
                  scratch);
    }
}

static void set_open_batch(pool *workers, batch *work)
{
    spin_acquire(&workers->door);
    workers->open = work;
    spin_release(&workers->door);
}

static void help_open_batch(pool *workers, arena *scratch)
{
    spin_acquire(&workers->door);
    batch *work = workers->open;
    if (work)
        shared_add(&work->helpers, 1);
    spin_release(&workers->door);

    if (work) {
        run_claims(work, false, scratch);
        shared_add(&work->helpers, UINT32_MAX);
    }
}

static void await_signal(pool *workers, uint32_t last_seen)
{
    for (uint32_t turn = 0; turn < TURNS_BEFORE_SLEEPING || shared_load(&workers->holds) > 0; turn++) {
        if (shared_load(&workers->signals) != last_seen)
            return;

        if (turn < TURNS_BEFORE_SLEEPING)
            cpu_pause();
        else
            thread_yield();
    }

    monitor_enter(&workers->gate);

    while (shared_load(&workers->signals) == last_seen)
        monitor_wait(&workers->gate);

    monitor_leave(&workers->gate);
}

static void signal_workers(pool *workers)
{
    monitor_enter(&workers->gate);
    shared_add(&workers->signals, 1);
    monitor_leave(&workers->gate);
    monitor_wake_all(&workers->gate);
}

static void work_until_stopped(void *argument)
{
    pool *workers = argument;
    arena scratch = {.memory = workers->memory};

    for (;;) {
        uint32_t seen = shared_load(&workers->signals);

        if (shared_load(&workers->stopping))
            break;

        help_open_batch(workers, &scratch);
        await_signal(workers, seen);
    }

    arena_destroy(&scratch);
}

/* A system that refuses a thread leaves the pool smaller, which changes no result. */
static void start_workers(pool *workers)
{
    while (workers->started_count < workers->wanted_count) {
        thread *worker = &workers->threads[workers->started_count];
        *worker = (thread){.main = work_until_stopped, .argument = workers};

        if (thread_start(worker))
            workers->started_count++;
        else
            workers->wanted_count = workers->started_count;
    }
}

pool *pool_create(heap *memory, uint32_t thread_count)
{
    pool *workers = heap_allocate_zeroed(memory, 1, sizeof(pool) + (thread_count - 1) * sizeof(thread));
    if (!workers)
        return NULL;

    if (!monitor_init(&workers->gate)) {
        heap_free(workers);
        return NULL;
    }

    workers->memory = memory;
    workers->wanted_count = thread_count - 1;
    return workers;
}

void pool_destroy(pool *workers)
{
    if (!workers)
        return;

    shared_store(&workers->stopping, 1);
    signal_workers(workers);

    for (uint32_t i = 0; i < workers->started_count; i++)
        thread_join(&workers->threads[i]);

    monitor_destroy(&workers->gate);
    heap_free(workers);
}

void pool_run(pool *workers, job_function *function, void *user, uint32_t count, arena *scratch)
{
    batch work = {.function = function, .user = user, .count = count};

    if (!workers || count < 2 || shared_exchange(&workers->busy, 1)) {
        run_range(function, user, 0, count, scratch);
        return;
    }

    start_workers(workers);
    work.claim_size = 1 + count / ((workers->started_count + 1) * CLAIMS_PER_THREAD);
    work.claim_count = 1 + (count - 1) / work.claim_size;
    set_open_batch(workers, &work);
    signal_workers(workers);
    run_claims(&work, true, scratch);
    set_open_batch(workers, NULL);

    for (uint32_t turn = 0; shared_load(&work.helpers) > 0; turn++)
        spin_pause(turn);

    shared_store(&workers->busy, 0);
}

void pool_hold(pool *workers, bool is_held)
{
    if (workers)
        shared_add(&workers->holds, is_held ? 1 : UINT32_MAX);
}

typedef struct ranges {
    range_function *function;
    void *user;
    uint32_t count, grain;
} ranges;

static void run_one_range(void *user, uint32_t index, arena *scratch)
{
    const ranges *work = user;
    uint32_t first = index * work->grain;
    uint32_t left = work->count - first;

    work->function(work->user, first, first + (left < work->grain ? left : work->grain), scratch);
}

void pool_run_ranges(pool *workers, range_function *function, void *user, uint32_t count, uint32_t grain,
                     arena *scratch)
{
    ranges work = {function, user, count, grain};

    pool_run(workers, run_one_range, &work, count / grain + (count % grain > 0), scratch);
}
