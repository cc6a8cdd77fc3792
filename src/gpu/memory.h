/* The device's memory, handed out from large blocks, since drivers allow few allocations and make them
 * slowly. */

#ifndef GPU_MEMORY_H
#define GPU_MEMORY_H

#include "gpu/device.h"
#include "gpu/ranges.h"

typedef enum gpu_memory_kind {
    GPU_MEMORY_DEVICE,    /* the fastest for the GPU, and not mapped */
    GPU_MEMORY_UPLOAD,    /* mapped and coherent: write it in order, and never read it */
    GPU_MEMORY_READBACK,  /* mapped, and cached where that is possible */
    GPU_MEMORY_TRANSIENT, /* for attachments that a tiled GPU never writes out */
} gpu_memory_kind;

/* Zeroed, it stands for none. */
typedef struct gpu_allocation {
    struct memory_block *block;
    taken_range range;
    VkDeviceMemory handle;
    void *mapped; /* the range's first byte, or NULL */
} gpu_allocation;

typedef struct gpu_memory_request {
    VkMemoryRequirements needs;
    gpu_memory_kind kind;
    bool is_image;
} gpu_memory_request;

typedef struct gpu_memory_usage {
    uint64_t used_bytes, allocated_bytes;
    uint32_t block_count;
} gpu_memory_usage;

#define NO_MEMORY_TYPE UINT32_MAX

/* The best for a kind among the types whose bits are set, or NO_MEMORY_TYPE. */
uint32_t gpu_choose_memory_type(const VkPhysicalDeviceMemoryProperties *properties, uint32_t allowed_types,
                                gpu_memory_kind kind);

struct gpu_allocator *gpu_allocator_create(const gpu_device *device);
void gpu_allocator_destroy(struct gpu_allocator *allocator);

scree_status gpu_allocate(gpu_device *device, const gpu_memory_request *request, gpu_allocation *allocation,
                          scree_error *error);
void gpu_free(gpu_device *device, const gpu_allocation *allocation);

/* Shows the host what finished work wrote to readback memory. */
scree_status gpu_invalidate(gpu_device *device, const gpu_allocation *allocation, scree_error *error);

gpu_memory_usage gpu_get_memory_usage(const gpu_device *device);

#endif
