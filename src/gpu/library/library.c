/* The public functions of libscree-gpu, and the table that it gives a context. */

#include "core/context.h"
#include "gpu/collision/triangle_filter.h"
#include "gpu/compute/state.h"
#include "gpu/fracture/fracture.h"
#include "gpu/terrain/marching.h"

#include <stdio.h>

_Static_assert((int)KERNEL_FIELD == SCREE_KERNEL_FIELD &&
                   (int)KERNEL_MARCHING_CUBES == SCREE_KERNEL_MARCHING_CUBES &&
                   (int)KERNEL_LABELS == SCREE_KERNEL_LABELS && (int)KERNEL_CLIPS == SCREE_KERNEL_CLIPS &&
                   (int)KERNEL_TRIANGLE_PAIRS == SCREE_KERNEL_TRIANGLE_PAIRS,
               "the lower layers number the kernels as gpu.h does");

static const char *const kernel_names[SCREE_KERNEL_COUNT] = {
    [SCREE_KERNEL_FIELD] = "field",
    [SCREE_KERNEL_MARCHING_CUBES] = "marching-cubes",
    [SCREE_KERNEL_LABELS] = "labels",
    [SCREE_KERNEL_CLIPS] = "clips",
    [SCREE_KERNEL_TRIANGLE_PAIRS] = "triangle-pairs",
};

static bool takes_job(scree_gpu *gpu, uint64_t job_size)
{
    if (job_size < gpu->min_job_size)
        return false;

    monitor_enter(&gpu->gate);
    bool is_lost = gpu->info.is_lost;
    monitor_leave(&gpu->gate);
    return !is_lost;
}

static const accelerator all_kernels = {
    .takes = takes_job,
    .count = compute_count,
    .release = scree_gpu_destroy,
    .terrain = &gpu_terrain,
    .fracture = &gpu_fracture,
    .filter_triangles = gpu_filter_triangles,
};

static void note_validation(void *user, const char *message)
{
    scree_gpu *gpu = user;

    monitor_enter(&gpu->gate);

    if (gpu->info.validation_messages++ == 0)
        (void)snprintf(gpu->info.first_validation_message, SCREE_MESSAGE_SIZE, "%s", message);

    monitor_leave(&gpu->gate);
}

static scree_status start_gpu(scree_gpu *gpu, heap *memory, const scree_gpu_desc *desc, scree_error *error)
{
    gpu_desc wanted = {
        .device = desc->device, .validate = desc->validate, .report = note_validation, .user = gpu};

    TRY_MEMORY(gpu);
    shared_store(&gpu->references, 1);
    gpu->min_job_size = desc->min_job_size ? desc->min_job_size : SCREE_GPU_DEFAULT_JOB_SIZE;
    gpu->has_gate = monitor_init(&gpu->gate);

    if (!gpu->has_gate)
        return SCREE_OUT_OF_MEMORY;

    for (int32_t kernel = 0; kernel < SCREE_KERNEL_COUNT; kernel++)
        gpu->kernels[kernel].name = kernel_names[kernel];

    TRY_MEMORY(gpu->device = gpu_device_create(memory, &wanted, error));

    (void)snprintf(gpu->info.name, sizeof gpu->info.name, "%s", gpu->device->properties.deviceName);
    gpu->info.type = gpu_type_of(&gpu->device->properties);
    gpu->info.has_compute_queue = gpu->device->compute_family != gpu->device->main_family;

    TRY(buffer_pool_open(&gpu->buffers, gpu->device, desc->memory_limit));
    return compute_worker_start(gpu, error);
}

uint32_t scree_gpu_list_devices(scree_context *context, scree_gpu_device *devices, uint32_t capacity,
                                scree_error *error)
{
    uint32_t count;

    if (REQUIRE(error, context) != SCREE_OK || (capacity > 0 && REQUIRE(error, devices) != SCREE_OK))
        return 0;

    return gpu_list_devices(context->memory, devices, capacity, &count, error) == SCREE_OK ? count : 0;
}

scree_gpu *scree_gpu_create(scree_context *context, const scree_gpu_desc *desc, scree_error *error)
{
    if (REQUIRE(error, context) != SCREE_OK)
        return NULL;

    /* This block keeps the heap alive. Holding the context itself would make a circle with attaching. */
    scree_gpu *gpu = HEAP_NEW(context->memory, scree_gpu);

    if (error_explain(error, start_gpu(gpu, context->memory, desc ? desc : &(scree_gpu_desc){0}, error)) ==
        SCREE_OK)
        return gpu;

    scree_gpu_destroy(gpu);
    return NULL;
}

void scree_gpu_destroy(scree_gpu *gpu)
{
    if (!gpu || !shared_drop(&gpu->references))
        return;

    compute_worker_stop(gpu);
    buffer_pool_close(&gpu->buffers);
    gpu_device_destroy(gpu->device);

    if (gpu->has_gate)
        monitor_destroy(&gpu->gate);

    heap_free(gpu);
}

scree_status scree_gpu_attach(scree_gpu *gpu, scree_context *context, scree_error *error)
{
    TRY(REQUIRE(error, gpu));
    TRY(REQUIRE(error, context));

    if (context->accelerator.gpu)
        return FAIL(error, SCREE_BAD_STATE, "the context has a GPU already");

    shared_add(&gpu->references, 1);
    context->accelerator = all_kernels;
    context->accelerator.gpu = gpu;
    return SCREE_OK;
}

scree_status scree_gpu_get_info(scree_gpu *gpu, scree_gpu_info *info, scree_error *error)
{
    TRY(REQUIRE(error, gpu));
    TRY(REQUIRE(error, info));

    monitor_enter(&gpu->gate);
    *info = gpu->info;
    monitor_leave(&gpu->gate);

    buffer_pool_get_usage(&gpu->buffers, info);
    return SCREE_OK;
}

scree_status scree_gpu_get_kernel_info(scree_gpu *gpu, int32_t kernel, scree_kernel_info *info,
                                       scree_error *error)
{
    TRY(REQUIRE(error, gpu));
    TRY(REQUIRE(error, info));

    if (kernel < 0 || kernel >= SCREE_KERNEL_COUNT)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "%d is not a kernel", kernel);

    monitor_enter(&gpu->gate);
    *info = gpu->kernels[kernel];
    monitor_leave(&gpu->gate);
    return SCREE_OK;
}
