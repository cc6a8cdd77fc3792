/* Drawing with no display. */

#include "render/display/canvas.h"

#include "gpu/barriers.h"

#include <string.h>

enum {
    PIXEL_SIZE = 4
};

scree_status canvas_fit(gpu_queue *queue, VkFormat format, VkExtent2D size, gpu_image *canvas,
                        scree_error *error)
{
    if (canvas->width == size.width && canvas->height == size.height)
        return SCREE_OK;

    gpu_image_desc desc = {.format = format,
                           .width = size.width,
                           .height = size.height,
                           .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT};

    gpu_retire_image(queue, canvas);
    return gpu_image_create(gpu_queue_device(queue), &desc, canvas, error);
}

static scree_status copy_out(gpu_queue *queue, const gpu_image *canvas, const gpu_buffer *copy,
                             scree_error *error)
{
    VkCommandBuffer commands;
    VkBufferImageCopy all = {.imageSubresource = {.aspectMask = canvas->aspect, .layerCount = 1},
                             .imageExtent = {canvas->width, canvas->height, 1}};

    TRY(gpu_commands(queue, &commands, error));
    gpu_image_barrier(commands, canvas, GPU_COLOR_WRITE, GPU_TRANSFER_READ);
    vkCmdCopyImageToBuffer(commands, canvas->handle, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, copy->handle, 1,
                           &all);
    gpu_memory_barrier(commands, GPU_TRANSFER_WRITE, GPU_HOST_READ);

    TRY(gpu_finish(queue, error));
    return gpu_invalidate(gpu_queue_device(queue), &copy->allocation, error);
}

static void swap_red_and_blue(uint8_t *pixels, size_t size)
{
    for (uint8_t *pixel = pixels; pixel < pixels + size; pixel += PIXEL_SIZE) {
        uint8_t blue = pixel[0];
        pixel[0] = pixel[2];
        pixel[2] = blue;
    }
}

scree_status canvas_read(gpu_queue *queue, const gpu_image *canvas, uint8_t *pixels, scree_error *error)
{
    size_t size = (size_t)canvas->width * canvas->height * PIXEL_SIZE;
    gpu_buffer copy;

    TRY(gpu_buffer_create(gpu_queue_device(queue),
                          &(gpu_buffer_desc){.size = size, .memory = GPU_MEMORY_READBACK}, &copy, error));
    scree_status status = copy_out(queue, canvas, &copy, error);

    if (status == SCREE_OK) {
        memcpy(pixels, copy.mapped, size);

        if (canvas->format == VK_FORMAT_B8G8R8A8_SRGB)
            swap_red_and_blue(pixels, size);
    }

    gpu_retire_buffer(queue, &copy);
    return status;
}
