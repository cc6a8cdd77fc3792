#include "gpu/compute/buffer_pool.h"

#define SMALLEST_BUFFER (UINT64_C(4) << 10)
#define MOST_IDLE_BYTES (UINT64_C(256) << 20)

static uint64_t capacity_for(const gpu_device *device, uint64_t size)
{
    uint64_t capacity = SMALLEST_BUFFER;

    while (capacity < size)
        capacity *= 2;

    return capacity < device->largest_buffer ? capacity : device->largest_buffer;
}

static uint64_t bytes_of(compute_role role, uint64_t capacity)
{
    return role == COMPUTE_INPUT ? 2 * capacity : capacity;
}

static void destroy_pooled(gpu_device *device, pooled_buffer *buffer)
{
    gpu_buffer_destroy(device, &buffer->bound);
    gpu_buffer_destroy(device, &buffer->staging);
    heap_free(buffer);
}

/* Keeps the most recent idle buffers that fit in so many bytes. */
static void trim_idle(buffer_pool *buffers, uint64_t room)
{
    if (buffers->idle_bytes <= room)
        return;

    for (pooled_buffer **link = &buffers->idle; *link;) {
        pooled_buffer *buffer = *link;
        uint64_t bytes = bytes_of(buffer->role, buffer->bound.size);

        if (bytes <= room) {
            room -= bytes;
            link = &buffer->next;
            continue;
        }

        *link = buffer->next;
        buffers->idle_bytes -= bytes;
        buffers->bytes -= bytes;
        destroy_pooled(buffers->device, buffer);
    }
}

static pooled_buffer *take_idle(buffer_pool *buffers, compute_role role, uint64_t capacity)
{
    for (pooled_buffer **link = &buffers->idle; *link; link = &(*link)->next) {
        pooled_buffer *buffer = *link;

        if (buffer->role == role && buffer->bound.size == capacity) {
            *link = buffer->next;
            buffers->idle_bytes -= bytes_of(role, capacity);
            return buffer;
        }
    }

    return NULL;
}

static scree_status build_pooled(gpu_device *device, pooled_buffer *buffer, uint64_t capacity,
                                 scree_error *error)
{
    gpu_buffer_desc bound = {
        .size = capacity,
        .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT,
        .memory = buffer->role == COMPUTE_OUTPUT ? GPU_MEMORY_READBACK : GPU_MEMORY_DEVICE};
    gpu_buffer_desc staging = {.size = capacity, .memory = GPU_MEMORY_UPLOAD};

    TRY(gpu_buffer_create(device, &bound, &buffer->bound, error));
    return buffer->role == COMPUTE_INPUT ? gpu_buffer_create(device, &staging, &buffer->staging, error)
                                         : SCREE_OK;
}

static scree_status make_pooled(buffer_pool *buffers, compute_role role, uint64_t capacity,
                                pooled_buffer **made, scree_error *error)
{
    uint64_t bytes = bytes_of(role, capacity);

    if (bytes > buffers->limit - buffers->bytes)
        return FAIL(error, SCREE_OUT_OF_MEMORY, "a job needs more than the GPU's memory limit of %llu bytes",
                    (unsigned long long)buffers->limit);

    pooled_buffer *buffer = HEAP_NEW(buffers->device->memory, pooled_buffer);

    TRY_MEMORY(buffer);
    buffer->role = role;
    scree_status status = build_pooled(buffers->device, buffer, capacity, error);

    if (status != SCREE_OK) {
        destroy_pooled(buffers->device, buffer);
        return status;
    }

    buffers->bytes += bytes;
    buffers->peak_bytes = buffers->bytes > buffers->peak_bytes ? buffers->bytes : buffers->peak_bytes;
    *made = buffer;
    return SCREE_OK;
}

scree_status buffer_pool_take(buffer_pool *buffers, compute_role role, uint64_t size, pooled_buffer **taken,
                              scree_error *error)
{
    uint64_t capacity = capacity_for(buffers->device, size);
    scree_status status = SCREE_OK;

    monitor_enter(&buffers->gate);
    *taken = take_idle(buffers, role, capacity);

    /* What lies idle may be all that is in the way. */
    if (!*taken && make_pooled(buffers, role, capacity, taken, NULL) != SCREE_OK) {
        trim_idle(buffers, 0);
        status = make_pooled(buffers, role, capacity, taken, error);
    }

    monitor_leave(&buffers->gate);
    return error_explain(error, status);
}

void buffer_pool_give_back(buffer_pool *buffers, pooled_buffer *buffer)
{
    monitor_enter(&buffers->gate);
    buffer->next = buffers->idle;
    buffers->idle = buffer;
    buffers->idle_bytes += bytes_of(buffer->role, buffer->bound.size);
    trim_idle(buffers, MOST_IDLE_BYTES);
    monitor_leave(&buffers->gate);
}

void buffer_pool_get_usage(buffer_pool *buffers, scree_gpu_info *info)
{
    monitor_enter(&buffers->gate);
    info->bytes = buffers->bytes;
    info->peak_bytes = buffers->peak_bytes;
    monitor_leave(&buffers->gate);
}

scree_status buffer_pool_open(buffer_pool *buffers, gpu_device *device, uint64_t limit)
{
    *buffers = (buffer_pool){.limit = limit ? limit : UINT64_MAX};

    if (!monitor_init(&buffers->gate))
        return SCREE_OUT_OF_MEMORY;

    buffers->device = device;
    return SCREE_OK;
}

void buffer_pool_close(buffer_pool *buffers)
{
    if (!buffers->device)
        return;

    trim_idle(buffers, 0);
    monitor_destroy(&buffers->gate);
}
