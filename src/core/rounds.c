/* The first failure stops the work: later jobs are skipped, and every later call reports it. */

#include "core/rounds.h"

#include "core/error.h"

/* In microseconds. Less work than this is done before a sleeping thread would have woken. */
enum {
    LEAST_SHARED_COST = 60
};

static scree_status failure_of(const rounds *work)
{
    return (scree_status)shared_load(&work->failure);
}

static scree_status note_status(rounds *work, scree_status status)
{
    if (status != SCREE_OK)
        shared_store(&work->failure, (uint32_t)status);

    return status;
}

static bool is_claimed(const rounds *work, uint32_t index)
{
    return work->claimed && shared_load(&work->claimed[index]);
}

static void run_unclaimed_job(void *user, uint32_t index, arena *scratch)
{
    rounds *work = user;

    if (failure_of(work) == SCREE_OK && !is_claimed(work, index))
        note_status(work, work->run(work->user, index, scratch));
}

static bool has_unclaimed_jobs(const rounds *work)
{
    for (uint32_t i = 0; i < work->current.job_count; i++)
        if (!is_claimed(work, i))
            return true;

    return false;
}

/* Finishes the current round, if there is one, and plans the next. */
static scree_status advance(rounds *work)
{
    if (has_unclaimed_jobs(work)) {
        pool *workers = work->current.cost >= LEAST_SHARED_COST ? work->workers : NULL;
        pool_run(workers, run_unclaimed_job, work, work->current.job_count, work->scratch);
    }

    work->current = (job_round){0};
    work->claimed = NULL;

    if (failure_of(work) != SCREE_OK || work->done)
        return failure_of(work);

    job_round next = {0};
    TRY(note_status(work, work->plan(work->user, &next)));

    work->current = next;
    work->done = next.job_count == 0;
    return SCREE_OK;
}

scree_status rounds_finish(rounds *work)
{
    do
        TRY(advance(work));
    while (!work->done);

    return SCREE_OK;
}

uint32_t rounds_prepare(rounds *work, arena *memory, scree_error *error)
{
    if (error_explain(error, advance(work)) != SCREE_OK || work->done)
        return 0;

    work->claimed = ARENA_ZEROED(memory, shared_count, work->current.job_count);

    if (!work->claimed) {
        work->current.job_count = 0;
        error_explain(error, note_status(work, SCREE_OUT_OF_MEMORY));
    }

    return work->current.job_count;
}

scree_status rounds_run_job(rounds *work, uint32_t index, scree_error *error)
{
    if (index >= work->current.job_count)
        return FAIL_AT(error, SCREE_OUT_OF_RANGE, index, "job %u is not among this round's %u", index,
                       work->current.job_count);

    if (shared_exchange(&work->claimed[index], 1))
        return FAIL_AT(error, SCREE_BAD_STATE, index, "job %u has been run already", index);

    arena scratch = {.memory = work->scratch->memory};
    scree_status status = note_status(work, work->run(work->user, index, &scratch));

    arena_destroy(&scratch);
    return error_explain(error, status);
}
