/* Buffers that are kept for reuse. Sizes are rounded up to a power of two, so that a run of like jobs soon
   makes no more of them. Any thread may take and give back. */

#ifndef GPU_COMPUTE_BUFFER_POOL_H
#define GPU_COMPUTE_BUFFER_POOL_H

#include "core/thread.h"
#include "gpu/compute/job.h"
#include "gpu/resources.h"

typedef struct pooled_buffer {
    struct pooled_buffer *next;
    compute_role role;
    gpu_buffer bound;   /* what shaders see */
    gpu_buffer staging; /* of an input */
    uint64_t unsent;    /* bytes of the staging buffer that are still to be copied */
} pooled_buffer;

typedef struct buffer_pool {
    gpu_device *device; /* NULL unless it is open */
    uint64_t limit;

    monitor gate;
    pooled_buffer *idle; /* the last that was used comes first */
    uint64_t bytes, idle_bytes, peak_bytes;
} buffer_pool;

/* A limit of 0 is none. */
scree_status buffer_pool_open(buffer_pool *buffers, gpu_device *device, uint64_t limit);

/* Accepts a zeroed one. */
void buffer_pool_close(buffer_pool *buffers);

scree_status buffer_pool_take(buffer_pool *buffers, compute_role role, uint64_t size, pooled_buffer **taken,
                              scree_error *error);

/* Only once the GPU has finished with it. */
void buffer_pool_give_back(buffer_pool *buffers, pooled_buffer *buffer);

/* Fills in the figures on memory. */
void buffer_pool_get_usage(buffer_pool *buffers, scree_gpu_info *info);

#endif
