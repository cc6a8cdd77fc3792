/* Work in rounds of independent jobs, which either the pool or the user's own job system runs.
   Between two rounds one thread plans the next, so no job ever has to wait for another. */

#ifndef CORE_ROUNDS_H
#define CORE_ROUNDS_H

#include "core/atomic.h"
#include "core/pool.h"

typedef struct job_round {
    uint32_t job_count; /* 0 when the work is done */
    uint64_t cost;      /* of all jobs, in microseconds, roughly */
} job_round;

typedef struct rounds {
    scree_status (*plan)(void *user, job_round *round);
    scree_status (*run)(void *user, uint32_t index, arena *scratch);
    void *user;
    pool *workers;
    arena *scratch; /* the planning thread's */

    /* The rest starts zeroed. */
    job_round current;
    bool done;
    shared_count *claimed; /* for each job, while the user runs them */
    shared_count failure;  /* a status */
} rounds;

/* Runs what is left of the current round and of all later ones. */
scree_status rounds_finish(rounds *work);

/* The bodies of the public prepare and run_job functions. `memory` must last until the work is finished. */
uint32_t rounds_prepare(rounds *work, arena *memory, scree_error *error);
scree_status rounds_run_job(rounds *work, uint32_t index, scree_error *error);

#endif
