#include "gpu/barriers.h"

VkImageMemoryBarrier2 gpu_image_transition(const gpu_image *image, gpu_use before, gpu_use after)
{
    return (VkImageMemoryBarrier2){
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
        .srcStageMask = before.stages,
        .srcAccessMask = before.access,
        .dstStageMask = after.stages,
        .dstAccessMask = after.access,
        .oldLayout = before.layout,
        .newLayout = after.layout,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image->handle,
        .subresourceRange = {image->aspect, 0, image->mips, 0, image->layers},
    };
}

void gpu_record_transitions(VkCommandBuffer commands, const VkImageMemoryBarrier2 *transitions,
                            uint32_t count)
{
    VkDependencyInfo dependency = {.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                   .imageMemoryBarrierCount = count,
                                   .pImageMemoryBarriers = transitions};

    if (count > 0)
        vkCmdPipelineBarrier2(commands, &dependency);
}

void gpu_image_barrier(VkCommandBuffer commands, const gpu_image *image, gpu_use before, gpu_use after)
{
    VkImageMemoryBarrier2 transition = gpu_image_transition(image, before, after);
    gpu_record_transitions(commands, &transition, 1);
}

void gpu_memory_barrier(VkCommandBuffer commands, gpu_use before, gpu_use after)
{
    VkMemoryBarrier2 barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
                                .srcStageMask = before.stages,
                                .srcAccessMask = before.access,
                                .dstStageMask = after.stages,
                                .dstAccessMask = after.access};
    VkDependencyInfo dependency = {
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .memoryBarrierCount = 1, .pMemoryBarriers = &barrier};

    vkCmdPipelineBarrier2(commands, &dependency);
}
