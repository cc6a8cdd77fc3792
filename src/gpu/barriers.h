/* Barriers, each between two ways of using a resource. */

#ifndef GPU_BARRIERS_H
#define GPU_BARRIERS_H

#include "gpu/resources.h"

/* Zeroed, it is no use at all: what an image held before is then lost. */
typedef struct gpu_use {
    VkPipelineStageFlags2 stages;
    VkAccessFlags2 access;
    VkImageLayout layout; /* of an image */
} gpu_use;

#define GPU_UNUSED ((gpu_use){0})
#define GPU_TRANSFER_READ                                                           \
    ((gpu_use){VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT, VK_ACCESS_2_TRANSFER_READ_BIT, \
               VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL})
#define GPU_TRANSFER_WRITE                                                           \
    ((gpu_use){VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT, VK_ACCESS_2_TRANSFER_WRITE_BIT, \
               VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL})
#define GPU_COLOR_WRITE                                                                                 \
    ((gpu_use){VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT, VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT, \
               VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL})
#define GPU_HOST_READ ((gpu_use){.stages = VK_PIPELINE_STAGE_2_HOST_BIT, .access = VK_ACCESS_2_HOST_READ_BIT})

/* Of all levels and layers. Several can be recorded at once. */
VkImageMemoryBarrier2 gpu_image_transition(const gpu_image *image, gpu_use before, gpu_use after);
void gpu_record_transitions(VkCommandBuffer commands, const VkImageMemoryBarrier2 *transitions,
                            uint32_t count);

void gpu_image_barrier(VkCommandBuffer commands, const gpu_image *image, gpu_use before, gpu_use after);

/* For all buffers. */
void gpu_memory_barrier(VkCommandBuffer commands, gpu_use before, gpu_use after);

#endif
