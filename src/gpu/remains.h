/* All that must be destroyed of a buffer or an image. It is made with the resource, so that retiring one
   needs no memory and cannot fail. */

#ifndef GPU_REMAINS_H
#define GPU_REMAINS_H

#include "gpu/memory.h"

typedef struct gpu_remains {
    VkBuffer buffer;
    VkImage image;
    VkImageView *views;
    uint32_t view_count;
    gpu_allocation allocation;

    /* While it waits in a queue. */
    struct gpu_remains *next;
    uint64_t last_submission;
} gpu_remains;

/* Accepts NULL. */
void gpu_remains_destroy(gpu_device *device, gpu_remains *remains);

#endif
