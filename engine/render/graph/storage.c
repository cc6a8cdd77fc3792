/* Sizes the graph's resources from their declarations, and makes them. */

#include "render/graph/storage.h"

#include "gpu/barriers.h"

#define ATTACHMENT_USAGE (VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT)

static uint32_t divide_up(uint32_t length, uint32_t divisor)
{
    return (length + divisor - 1) / divisor;
}

static VkExtent2D image_extent(const render_frame *frame, const image_declaration *image)
{
    uint32_t width = image->width ? image->width : frame->scene_width;
    uint32_t height = image->height ? image->height : frame->scene_height;
    uint32_t block = image->block ? image->block(frame) : 1u << image->halvings;

    if (image->side)
        width = height = image->side(frame);

    return (VkExtent2D){divide_up(width, block), divide_up(height, block)};
}

static uint64_t buffer_size(const render_frame *frame, const buffer_declaration *buffer)
{
    if (buffer->tile_size == 0)
        return buffer->size;

    return buffer->size * divide_up(frame->scene_width, buffer->tile_size) *
           divide_up(frame->scene_height, buffer->tile_size);
}

void storage_drop_misfit(render_frame *frame, const graph_resource *resource, resource_storage *storage)
{
    if (resource->buffer) {
        if (storage->buffer.size != buffer_size(frame, resource->buffer))
            gpu_retire_buffer(frame->queue, &storage->buffer);

        return;
    }

    VkExtent2D extent = image_extent(frame, resource->image);
    if (storage->image.width != extent.width || storage->image.height != extent.height)
        gpu_retire_image(frame->queue, &storage->image);
}

scree_status storage_provide(render_frame *frame, const graph_resource *resource, resource_storage *storage,
                             scree_error *error)
{
    if (storage->image.handle || storage->buffer.handle)
        return SCREE_OK;

    if (resource->buffer) {
        gpu_buffer_desc desc = {.size = buffer_size(frame, resource->buffer),
                                .usage =
                                    VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT};
        return gpu_buffer_create(frame->device, &desc, &storage->buffer, error);
    }

    VkExtent2D extent = image_extent(frame, resource->image);
    gpu_image_desc desc = {.format = resource->format,
                           .width = extent.width,
                           .height = extent.height,
                           .layers = resource->image->layers,
                           .is_cube = resource->image->is_cube && resource->samples == 1,
                           .samples = resource->samples,
                           .usage = resource->usage};

    if (!(desc.usage & ~(VkImageUsageFlags)ATTACHMENT_USAGE))
        desc.usage |= VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT;

    return gpu_image_create(frame->device, &desc, &storage->image, error);
}

static void record_clear(VkCommandBuffer commands, const gpu_image *image, const VkClearValue *value)
{
    VkImageSubresourceRange all = {.aspectMask = image->aspect, .levelCount = 1, .layerCount = image->layers};
    gpu_use clear = GPU_TRANSFER_WRITE;
    gpu_use any_read = {VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, VK_ACCESS_2_MEMORY_READ_BIT,
                        VK_IMAGE_LAYOUT_GENERAL};

    gpu_image_barrier(commands, image, GPU_UNUSED, clear);

    if (is_depth_format(image->format))
        vkCmdClearDepthStencilImage(commands, image->handle, clear.layout, &value->depthStencil, 1, &all);
    else
        vkCmdClearColorImage(commands, image->handle, clear.layout, &value->color, 1, &all);

    gpu_image_barrier(commands, image, clear, any_read);
}

scree_status storage_provide_stand_in(render_frame *frame, const graph_resource *resource,
                                      resource_storage *storage, scree_error *error)
{
    if (!resource->image || storage->stand_in.handle)
        return SCREE_OK;

    gpu_image_desc desc = {.format = resource->format,
                           .width = 1,
                           .height = 1,
                           .layers = resource->image->layers,
                           .is_cube = resource->image->is_cube,
                           .usage = VK_IMAGE_USAGE_TRANSFER_DST_BIT | VK_IMAGE_USAGE_SAMPLED_BIT |
                                    (resource->usage & VK_IMAGE_USAGE_STORAGE_BIT)};
    VkCommandBuffer commands;

    TRY(gpu_commands(frame->queue, &commands, error));
    TRY(gpu_image_create(frame->device, &desc, &storage->stand_in, error));
    record_clear(commands, &storage->stand_in, &resource->image->clear);
    return SCREE_OK;
}

void storage_retire(gpu_queue *queue, resource_storage *storage)
{
    gpu_retire_image(queue, &storage->image);
    gpu_retire_image(queue, &storage->stand_in);
    gpu_retire_buffer(queue, &storage->buffer);
}
