/* The inside of a scree_gpu. */

#ifndef GPU_COMPUTE_STATE_H
#define GPU_COMPUTE_STATE_H

#include "core/atomic.h"
#include "gpu/compute/buffer_pool.h"
#include "gpu/compute/job.h"
#include "gpu/compute/pipelines.h"
#include "gpu/compute/trials.h"
#include "gpu/timer.h"

/* One runs while the next is recorded. More would only keep a renderer's frames waiting longer. */
#define COMPUTE_JOBS_IN_FLIGHT 2

/* First in, first out. */
typedef struct job_line {
    compute_job *first, *last;
    uint32_t count;
} job_line;

/* What a job uses while it is in flight. */
typedef struct job_lane {
    gpu_timer *timer;
    gpu_buffer receipt;
} job_lane;

struct scree_gpu {
    shared_count references; /* the user's, and one for each context */
    gpu_device *device;
    uint64_t min_job_size;
    buffer_pool buffers;

    /* The worker's alone, once it has started. */
    gpu_queue *queue;
    job_lane lanes[COMPUTE_JOBS_IN_FLIGHT];
    pipeline_shelf pipelines;
    job_line in_flight;

    thread worker;
    bool has_gate, has_worker;

    /* Guards all that follows, and each job's `is_running`. */
    monitor gate;
    job_line waiting;
    bool is_stopping;
    compute_trials trials;
    scree_gpu_info info;
    scree_kernel_info kernels[SCREE_KERNEL_COUNT];
};

static inline const job_lane *lane_of_job(const compute_job *job)
{
    return &job->gpu->lanes[job->submission % COMPUTE_JOBS_IN_FLIGHT];
}

/* Counts down one of the trials, and says whether its time has come. */
bool compute_trial_is_due(scree_gpu *gpu, uint32_t *countdown);

/* Makes the queue and starts its thread. Stop it even after a failure, and only once no job is open. */
scree_status compute_worker_start(scree_gpu *gpu, scree_error *error);
void compute_worker_stop(scree_gpu *gpu);

/* The worker's first and last commands of a run. */
void compute_begin_commands(compute_job *job);
void compute_end_commands(compute_job *job);

#endif
