/* How a kernel's host code uses the GPU. On any thread:

       compute_job job = compute_open(gpu);
       TRY(compute_take(&job, COMPUTE_INPUT, size, &work.points));    and fill work.points.mapped
       TRY(compute_take(&job, COMPUTE_OUTPUT, size, &work.labels));
       TRY(compute_run(&job, record_labelling, &work));               and read work.labels.mapped
       bool is_done = compute_close(&job, status);                    if not, the CPU does it all

   A job may run many times, each a submission, and its buffers keep their bytes until it is closed.
   One thread uses a job at a time. */

#ifndef GPU_COMPUTE_JOB_H
#define GPU_COMPUTE_JOB_H

#include "gpu/device.h"

#include <scree/gpu.h>

#define COMPUTE_MAX_LAPS 16

/* Shaders may read and write every role. A buffer comes with old bytes in it. */
typedef enum compute_role {
    /* In the GPU's memory. What is written to `mapped` is copied there by the next run, and only by that.
       Never read `mapped`. */
    COMPUTE_INPUT,

    /* In the GPU's memory, and not mapped. */
    COMPUTE_SCRATCH,

    /* In the host's memory, and readable after a run. Shaders should write it once and in order; what they
       read again or add to atomically belongs in scratch, to be copied here. */
    COMPUTE_OUTPUT,
} compute_role;

typedef struct compute_buffer {
    VkBuffer handle;
    uint64_t size; /* in bytes, a multiple of 4 above 0 */
    void *mapped;
} compute_buffer;

typedef struct compute_job compute_job;

/* Runs on the worker's thread, with the calls of commands.h. It may also take buffers. */
typedef void compute_recorder(compute_job *job, void *user);

struct compute_job {
    scree_gpu *gpu;
    scree_error error; /* the first; after it, all calls on the job fail or do nothing */
    struct pooled_buffer *buffers;

    /* Of the run that is under way. */
    compute_recorder *record;
    void *user;
    VkCommandBuffer commands;
    uint64_t submission;
    int32_t lap_kernels[COMPUTE_MAX_LAPS];
    uint32_t lap_count;
    bool is_running;
    compute_job *next;
};

static inline compute_job compute_open(scree_gpu *gpu)
{
    return (compute_job){.gpu = gpu};
}

/* Waits for the job, and gives its buffers back. Returns whether all went well, `status` included, which is
   for the caller's own failures. Otherwise it notes a fallback and its cause. */
bool compute_close(compute_job *job, scree_status status);

/* A pooled buffer. The size may be 0. It fails beyond compute_largest_buffer. */
scree_status compute_take(compute_job *job, compute_role role, uint64_t size, compute_buffer *buffer);

/* An input that holds these bytes. */
scree_status compute_upload(compute_job *job, const void *bytes, uint64_t size, compute_buffer *buffer);

/* Gives one buffer back early, between runs, and zeroes it. Accepts none. */
void compute_give_back(compute_job *job, compute_buffer *buffer);

/* Hands the job to the worker, which records and submits it. The job must stay in place, and be left alone,
   until compute_wait has returned. */
void compute_start(compute_job *job, compute_recorder *record, void *user);
scree_status compute_wait(compute_job *job);

static inline scree_status compute_run(compute_job *job, compute_recorder *record, void *user)
{
    compute_start(job, record, user);
    return compute_wait(job);
}

/* In bytes. At least 2^27. */
uint64_t compute_largest_buffer(const scree_gpu *gpu);

/* The items that an output of unknown length first gets room for: `guess`, or 1 in a trial (trials.h). */
uint64_t compute_first_room(const scree_gpu *gpu, uint64_t guess);

/* Statistics of a SCREE_KERNEL_*. The lower layers have accelerator_count for the first. */
void compute_count(scree_gpu *gpu, int32_t kernel, uint64_t gpu_items, uint64_t cpu_items);
void compute_count_repeat(scree_gpu *gpu, int32_t kernel);

#endif
