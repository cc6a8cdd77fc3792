/* The thread pool: runs a batch of independent jobs on the caller's thread and on its workers. */

#ifndef CORE_POOL_H
#define CORE_POOL_H

#include "core/arena.h"

typedef struct pool pool;

/* `scratch` is the running thread's own, and is rewound after each job. */
typedef void job_function(void *user, uint32_t index, arena *scratch);

/* `thread_count` includes the caller. Workers start with the first batch. Returns NULL on failure. */
pool *pool_create(heap *memory, uint32_t thread_count);
void pool_destroy(pool *workers);

/* Returns when jobs 0 to count - 1 have all run. The caller runs them alone if `workers` is NULL, if no
   thread would start, or if the pool is busy with another caller's batch. */
void pool_run(pool *workers, job_function *function, void *user, uint32_t count, arena *scratch);

/* Until each hold is let go, workers that a batch has woken stay awake. It is for many short batches in a
 * row. */
void pool_hold(pool *workers, bool is_held);

typedef void range_function(void *user, uint32_t first, uint32_t end, arena *scratch);

/* The same for items 0 to count - 1, of which each job takes `grain`. */
void pool_run_ranges(pool *workers, range_function *function, void *user, uint32_t count, uint32_t grain,
                     arena *scratch);

#endif
