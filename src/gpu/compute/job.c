/* The side of a job that runs on its caller's thread. */

#include "gpu/compute/state.h"

#include <string.h>

scree_status compute_take(compute_job *job, compute_role role, uint64_t size, compute_buffer *buffer)
{
    scree_gpu *gpu = job->gpu;
    pooled_buffer *taken;

    *buffer = (compute_buffer){0};
    TRY(job->error.code);

    if (size > compute_largest_buffer(gpu))
        return FAIL(&job->error, SCREE_OUT_OF_RANGE,
                    "a job needs a buffer of %llu bytes, and this GPU's hold at most %llu",
                    (unsigned long long)size, (unsigned long long)compute_largest_buffer(gpu));

    if (compute_trial_is_due(gpu, &gpu->trials.refused_buffer))
        return gpu_check(VK_ERROR_OUT_OF_DEVICE_MEMORY, "allocate memory for the GPU", &job->error);

    size = size ? aligned_up(size, sizeof(uint32_t)) : sizeof(uint32_t);
    TRY(buffer_pool_take(&gpu->buffers, role, size, &taken, &job->error));

    taken->unsent = role == COMPUTE_INPUT ? size : 0;
    taken->next = job->buffers;
    job->buffers = taken;

    *buffer = (compute_buffer){taken->bound.handle, size,
                               role == COMPUTE_INPUT ? taken->staging.mapped : taken->bound.mapped};
    return SCREE_OK;
}

scree_status compute_upload(compute_job *job, const void *bytes, uint64_t size, compute_buffer *buffer)
{
    TRY(compute_take(job, COMPUTE_INPUT, size, buffer));

    if (size > 0)
        memcpy(buffer->mapped, bytes, (size_t)size);

    return SCREE_OK;
}

static void unlink_buffer(compute_job *job, pooled_buffer **link)
{
    pooled_buffer *buffer = *link;

    *link = buffer->next;
    buffer_pool_give_back(&job->gpu->buffers, buffer);
}

void compute_give_back(compute_job *job, compute_buffer *buffer)
{
    pooled_buffer **link = &job->buffers;

    while (*link && (*link)->bound.handle != buffer->handle)
        link = &(*link)->next;

    if (*link)
        unlink_buffer(job, link);

    *buffer = (compute_buffer){0};
}

bool compute_close(compute_job *job, scree_status status)
{
    scree_gpu *gpu = job->gpu;

    if (compute_wait(job) == SCREE_OK && error_explain(&job->error, status) != SCREE_OK)
        error_record(&job->error, status, NO_ELEMENT, "a job is beyond what the GPU's kernels can do");

    while (job->buffers)
        unlink_buffer(job, &job->buffers);

    if (job->error.code == SCREE_OK)
        return true;

    monitor_enter(&gpu->gate);
    gpu->info.fallbacks++;

    /* Nothing that follows a loss is news. */
    if (!gpu->info.is_lost)
        memcpy(gpu->info.fallback_cause, job->error.message, sizeof job->error.message);

    monitor_leave(&gpu->gate);
    return false;
}

uint64_t compute_largest_buffer(const scree_gpu *gpu)
{
    uint64_t range = gpu->device->properties.limits.maxStorageBufferRange;
    uint64_t largest = range < gpu->device->largest_buffer ? range : gpu->device->largest_buffer;

    return largest - largest % sizeof(uint32_t);
}

void compute_count(scree_gpu *gpu, int32_t kernel, uint64_t gpu_items, uint64_t cpu_items)
{
    monitor_enter(&gpu->gate);
    gpu->kernels[kernel].gpu_items += gpu_items;
    gpu->kernels[kernel].cpu_items += cpu_items;
    monitor_leave(&gpu->gate);
}

void compute_count_repeat(scree_gpu *gpu, int32_t kernel)
{
    monitor_enter(&gpu->gate);
    gpu->kernels[kernel].repeats++;
    monitor_leave(&gpu->gate);
}
