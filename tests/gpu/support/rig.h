/* A device and a queue under validation, on a heap whose allocations are counted. */

#ifndef GPU_SUPPORT_RIG_H
#define GPU_SUPPORT_RIG_H

#include "gpu/barriers.h"
#include "gpu/descriptors.h"
#include "gpu/pipeline.h"
#include "gpu/upload.h"
#include "support/allocator.h"
#include "support/test.h"

typedef struct gpu_rig {
    test_allocator allocator;
    heap *memory;
    gpu_device *device;
    gpu_queue *queue;

    bool expects_hazards; /* they are then counted here, and not shown */
    uint32_t hazards;
} gpu_rig;

void rig_open(gpu_rig *rig);

/* Asserts that nothing has leaked, and that validation spoke only of expected hazards. */
void rig_close(gpu_rig *rig);

VkCommandBuffer rig_commands(gpu_rig *rig);
gpu_buffer rig_buffer(gpu_rig *rig, uint64_t size, gpu_memory_kind memory);

/* Finishes the open submission, and gives the buffer's bytes in a block to free. */
void *rig_read_buffer(gpu_rig *rig, const gpu_buffer *buffer);

/* A pipeline that copies a level of a layer of an image into an RGBA8 target. */
typedef struct image_copier {
    gpu_set_layout set_layout;
    VkPipelineLayout layout;
    VkPipeline pipeline;
    VkSampler sampler;
} image_copier;

#define RIG_DRAWING                                                                                     \
    ((gpu_use){VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT, VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT, \
               VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL})

image_copier copier_create(gpu_rig *rig);
void copier_destroy(gpu_rig *rig, image_copier *copier);

/* Places no barriers. */
void copier_draw(gpu_rig *rig, const image_copier *copier, const gpu_image *source, uint32_t layer,
                 uint32_t level, const gpu_image *target);

#endif
