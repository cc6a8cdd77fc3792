/* The thread that owns the queue. It submits waiting jobs while few are in flight, then waits for the
   oldest, and with nothing to do it sleeps.

   Vulkan lets a wait succeed on a device that is lost. So a submission ends by writing its number to a
   receipt, and its outputs count only if that is there. */

#include "gpu/compute/state.h"

#include <string.h>

#define GARBAGE_WORD 0xA5A5A5A5U

static void join_line(job_line *line, compute_job *job)
{
    job->next = NULL;
    *(line->count++ ? &line->last->next : &line->first) = job;
    line->last = job;
}

static compute_job *leave_line(job_line *line)
{
    compute_job *job = line->first;

    line->first = job->next;
    line->count--;
    return job;
}

/* A queue that has failed once is in no known state, so every failure of it counts as a loss. */
static void lose_device(compute_job *job, const scree_error *cause)
{
    scree_gpu *gpu = job->gpu;

    vkQueueWaitIdle(gpu_queue_handle(gpu->queue));
    job->error = *cause;

    monitor_enter(&gpu->gate);

    if (!gpu->info.is_lost)
        memcpy(gpu->info.fallback_cause, cause->message, sizeof cause->message);

    gpu->info.is_lost = true;
    monitor_leave(&gpu->gate);
}

static void record_receipt(const compute_job *job)
{
    scree_gpu *gpu = job->gpu;

    /* This is the worst that a loss can look like. */
    if (compute_trial_is_due(gpu, &gpu->trials.lost_submission)) {
        for (const pooled_buffer *buffer = job->buffers; buffer; buffer = buffer->next)
            vkCmdFillBuffer(job->commands, buffer->bound.handle, 0, VK_WHOLE_SIZE, GARBAGE_WORD);

        return;
    }

    vkCmdFillBuffer(job->commands, lane_of_job(job)->receipt.handle, 0, VK_WHOLE_SIZE,
                    (uint32_t)job->submission);
}

/* A job whose recording fails is submitted as far as it got, since commands cannot be taken back. */
static scree_status submit_job(compute_job *job, scree_error *fault)
{
    gpu_queue *queue = job->gpu->queue;

    job->submission = gpu_open_submission(queue);
    job->lap_count = 0;
    TRY(gpu_commands(queue, &job->commands, fault));

    compute_begin_commands(job);
    job->record(job, job->user);
    record_receipt(job);
    compute_end_commands(job);
    return gpu_submit(queue, NULL, fault);
}

static scree_status await_outputs(compute_job *job, scree_error *fault)
{
    scree_gpu *gpu = job->gpu;
    const gpu_buffer *receipt = &lane_of_job(job)->receipt;

    TRY(gpu_wait(gpu->queue, job->submission, fault));

    if (*(const uint32_t *)receipt->mapped != (uint32_t)job->submission)
        return gpu_check(VK_ERROR_DEVICE_LOST, "finish a job", fault);

    for (const pooled_buffer *buffer = job->buffers; buffer; buffer = buffer->next)
        if (buffer->role == COMPUTE_OUTPUT)
            TRY(gpu_invalidate(gpu->device, &buffer->bound.allocation, fault));

    return SCREE_OK;
}

static void count_laps(const compute_job *job)
{
    scree_gpu *gpu = job->gpu;
    uint32_t timed_count, counted_kernels = 0;
    const gpu_lap *laps = gpu_timer_read(lane_of_job(job)->timer, &timed_count);

    monitor_enter(&gpu->gate);
    gpu->info.submissions++;

    for (uint32_t i = 0; i < job->lap_count; i++) {
        int32_t kernel = job->lap_kernels[i];

        gpu->kernels[kernel].milliseconds += i < timed_count ? laps[i].milliseconds : 0;
        gpu->kernels[kernel].submissions += !(counted_kernels >> kernel & 1);
        counted_kernels |= 1U << kernel;
    }

    monitor_leave(&gpu->gate);
}

/* Each of these two returns the job if its run is over. */
static compute_job *launch_job(compute_job *job)
{
    scree_error fault = {0};

    if (submit_job(job, &fault) != SCREE_OK) {
        lose_device(job, &fault);
        return job;
    }

    join_line(&job->gpu->in_flight, job);
    return NULL;
}

static compute_job *land_job(compute_job *job)
{
    scree_error fault = {0};

    if (await_outputs(job, &fault) == SCREE_OK)
        count_laps(job);
    else
        lose_device(job, &fault);

    return job;
}

/* Called with the gate held, which it leaves while it works. */
static void take_turn(scree_gpu *gpu)
{
    bool can_launch = gpu->waiting.count > 0 && gpu->in_flight.count < COMPUTE_JOBS_IN_FLIGHT;
    compute_job *job = leave_line(can_launch ? &gpu->waiting : &gpu->in_flight);

    if (!can_launch || !gpu->info.is_lost) {
        monitor_leave(&gpu->gate);
        job = can_launch ? launch_job(job) : land_job(job);
        monitor_enter(&gpu->gate);
    }

    if (!job)
        return;

    if (gpu->info.is_lost)
        error_record(&job->error, SCREE_BAD_STATE, NO_ELEMENT, "%s", gpu->info.fallback_cause);

    job->is_running = false;
    monitor_wake_all(&gpu->gate);
}

static void work(void *argument)
{
    scree_gpu *gpu = argument;

    monitor_enter(&gpu->gate);

    while (!gpu->is_stopping) {
        if (gpu->waiting.count > 0 || gpu->in_flight.count > 0)
            take_turn(gpu);
        else
            monitor_wait(&gpu->gate);
    }

    monitor_leave(&gpu->gate);
}

void compute_start(compute_job *job, compute_recorder *record, void *user)
{
    scree_gpu *gpu = job->gpu;

    if (job->error.code != SCREE_OK)
        return;

    job->record = record;
    job->user = user;

    monitor_enter(&gpu->gate);
    job->is_running = true;
    join_line(&gpu->waiting, job);
    monitor_wake_all(&gpu->gate);
    monitor_leave(&gpu->gate);
}

scree_status compute_wait(compute_job *job)
{
    monitor_enter(&job->gpu->gate);

    while (job->is_running)
        monitor_wait(&job->gpu->gate);

    monitor_leave(&job->gpu->gate);
    return job->error.code;
}

static scree_status open_lane(scree_gpu *gpu, job_lane *lane, scree_error *error)
{
    /* Coherent, so that the host can clear it. */
    gpu_buffer_desc receipt = {.size = sizeof(uint32_t), .memory = GPU_MEMORY_UPLOAD};

    TRY_MEMORY(lane->timer = gpu_timer_create(gpu->queue, error));
    TRY(gpu_buffer_create(gpu->device, &receipt, &lane->receipt, error));
    *(uint32_t *)lane->receipt.mapped = 0;
    return SCREE_OK;
}

scree_status compute_worker_start(scree_gpu *gpu, scree_error *error)
{
    TRY_MEMORY(gpu->queue = gpu_queue_create(gpu->device, gpu->device->compute_family, error));

    for (size_t i = 0; i < COUNT_OF(gpu->lanes); i++)
        TRY(open_lane(gpu, &gpu->lanes[i], error));

    gpu->worker = (thread){.main = work, .argument = gpu};
    gpu->has_worker = thread_start(&gpu->worker);
    return gpu->has_worker ? SCREE_OK : FAIL(error, SCREE_OUT_OF_MEMORY, "could not start the GPU's thread");
}

void compute_worker_stop(scree_gpu *gpu)
{
    if (gpu->has_worker) {
        monitor_enter(&gpu->gate);
        gpu->is_stopping = true;
        monitor_wake_all(&gpu->gate);
        monitor_leave(&gpu->gate);
        thread_join(&gpu->worker);
    }

    for (size_t i = 0; i < COUNT_OF(gpu->lanes); i++) {
        gpu_timer_destroy(gpu->lanes[i].timer);
        gpu_buffer_destroy(gpu->device, &gpu->lanes[i].receipt);
    }

    gpu_queue_destroy(gpu->queue);
    pipeline_shelf_clear(&gpu->pipelines, gpu->device);
}
