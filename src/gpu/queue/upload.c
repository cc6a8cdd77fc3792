/* The ring's tail is where the last finished submission ended. A ring that is full is retired like any
   buffer, and a larger one takes its place. */

#include "gpu/upload.h"

#include "gpu/barriers.h"
#include "gpu/queue/state.h"

#include <string.h>

#define FIRST_RING_SIZE (UINT64_C(4) << 20)
#define LARGEST_RING_SIZE (UINT64_C(32) << 20)

/* Enough for any texel and any vector. */
#define COPY_ALIGNMENT 16

/* The most that a device may ask of a uniform or storage buffer's offset. */
#define BINDING_ALIGNMENT 256

/* Only a single upload makes a ring larger than LARGEST_RING_SIZE. It fills the ring, so the next replaces
 * it. */
static scree_status replace_ring(gpu_queue *queue, uint64_t needed, scree_error *error)
{
    uint64_t size = FIRST_RING_SIZE;

    while (size < LARGEST_RING_SIZE && (size <= queue->staging.buffer.size || size < needed))
        size *= 2;

    gpu_buffer larger;
    gpu_buffer_desc desc = {.size = needed > size ? needed : size,
                            .usage = VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                     VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
                                     VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT,
                            .memory = GPU_MEMORY_UPLOAD};

    TRY(gpu_buffer_create(queue->device, &desc, &larger, error));
    gpu_retire_buffer(queue, &queue->staging.buffer);
    queue->staging = (staging_ring){.buffer = larger};

    for (size_t i = 0; i < COUNT_OF(queue->slots); i++)
        queue->slots[i].staging_end = 0;

    return SCREE_OK;
}

/* Finds the place of a span that does not wrap round, and says whether it is free. */
static bool find_in_ring(gpu_queue *queue, uint64_t size, uint64_t alignment, uint64_t *start)
{
    uint64_t capacity = queue->staging.buffer.size;
    uint64_t tail = slot_of_submission(queue, queue->finished)->staging_end;

    if (size > capacity || capacity > LARGEST_RING_SIZE)
        return false;

    *start = aligned_up(queue->staging.head, alignment);

    if ((*start & (capacity - 1)) + size > capacity)
        *start = aligned_up(*start, capacity);

    return *start + size - tail <= capacity;
}

static scree_status stage_aligned(gpu_queue *queue, uint64_t size, uint64_t alignment, gpu_span *span,
                                  scree_error *error)
{
    staging_ring *ring = &queue->staging;
    uint64_t start;

    if (size == 0)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "an upload needs at least one byte");

    TRY(gpu_ready_slot(queue, error));

    if (!find_in_ring(queue, size, alignment, &start)) {
        TRY(replace_ring(queue, size, error));
        start = 0;
    }

    uint64_t offset = start % ring->buffer.size;

    ring->head = start + size;
    *span = (gpu_span){ring->buffer.handle, offset, size, (char *)ring->buffer.mapped + offset};
    return SCREE_OK;
}

scree_status gpu_stage(gpu_queue *queue, uint64_t size, gpu_span *span, scree_error *error)
{
    return stage_aligned(queue, size, BINDING_ALIGNMENT, span, error);
}

scree_status gpu_write_buffer(gpu_queue *queue, const gpu_buffer *buffer, uint64_t offset, uint64_t size,
                              void **room, scree_error *error)
{
    VkCommandBuffer commands;
    gpu_span span;

    if (offset > buffer->size || size > buffer->size - offset)
        return FAIL(error, SCREE_OUT_OF_RANGE, "an upload reaches beyond its buffer");

    TRY(stage_aligned(queue, size, COPY_ALIGNMENT, &span, error));
    TRY(gpu_upload_commands(queue, &commands, error));

    vkCmdCopyBuffer(commands, span.buffer, buffer->handle, 1, &(VkBufferCopy){span.offset, offset, size});
    queue->uploaded_bytes += size;
    *room = span.mapped;
    return SCREE_OK;
}

scree_status gpu_upload_buffer(gpu_queue *queue, const gpu_buffer *buffer, uint64_t offset, const void *bytes,
                               uint64_t size, scree_error *error)
{
    void *room;

    if (size == 0)
        return SCREE_OK;

    TRY(gpu_write_buffer(queue, buffer, offset, size, &room, error));
    memcpy(room, bytes, (size_t)size);
    return SCREE_OK;
}

static void level_barrier(VkCommandBuffer commands, const gpu_image *image, uint32_t level, gpu_use before,
                          gpu_use after)
{
    VkImageMemoryBarrier2 transition = gpu_image_transition(image, before, after);

    transition.subresourceRange.baseMipLevel = level;
    transition.subresourceRange.levelCount = 1;
    gpu_record_transitions(commands, &transition, 1);
}

static VkOffset3D level_corner(const gpu_image *image, uint32_t level)
{
    int32_t width = (int32_t)(image->width >> level), height = (int32_t)(image->height >> level);
    return (VkOffset3D){width ? width : 1, height ? height : 1, 1};
}

static void fill_from_level_above(VkCommandBuffer commands, const gpu_image *image, uint32_t level)
{
    VkImageBlit blit = {.srcSubresource = {image->aspect, level - 1, 0, image->layers},
                        .srcOffsets[1] = level_corner(image, level - 1),
                        .dstSubresource = {image->aspect, level, 0, image->layers},
                        .dstOffsets[1] = level_corner(image, level)};

    vkCmdBlitImage(commands, image->handle, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, image->handle,
                   VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &blit, VK_FILTER_LINEAR);
}

void gpu_record_smaller_levels(VkCommandBuffer commands, const gpu_image *image)
{
    const gpu_use sampling = {VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, VK_ACCESS_2_SHADER_READ_BIT,
                              VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};

    for (uint32_t level = 1; level < image->mips; level++) {
        level_barrier(commands, image, level - 1, GPU_TRANSFER_WRITE, GPU_TRANSFER_READ);
        fill_from_level_above(commands, image, level);
        level_barrier(commands, image, level - 1, GPU_TRANSFER_READ, sampling);
    }

    level_barrier(commands, image, image->mips - 1, GPU_TRANSFER_WRITE, sampling);
}

scree_status gpu_upload_image(gpu_queue *queue, const gpu_image *image, const void *pixels, uint64_t size,
                              scree_error *error)
{
    const VkFormatFeatureFlags shrinking = VK_FORMAT_FEATURE_BLIT_SRC_BIT | VK_FORMAT_FEATURE_BLIT_DST_BIT |
                                           VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT;
    VkCommandBuffer commands;
    gpu_span span;

    if (image->mips > 1 && !gpu_choose_format(queue->device, &image->format, 1, shrinking))
        return gpu_check(VK_ERROR_FORMAT_NOT_SUPPORTED, "make an image's smaller levels", error);

    TRY(stage_aligned(queue, size, COPY_ALIGNMENT, &span, error));
    TRY(gpu_upload_commands(queue, &commands, error));
    memcpy(span.mapped, pixels, (size_t)size);
    queue->uploaded_bytes += size;

    VkBufferImageCopy copy = {.bufferOffset = span.offset,
                              .imageSubresource = {image->aspect, 0, 0, image->layers},
                              .imageExtent = {image->width, image->height, image->depth}};

    gpu_image_barrier(commands, image, GPU_UNUSED, GPU_TRANSFER_WRITE);
    vkCmdCopyBufferToImage(commands, span.buffer, image->handle, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1,
                           &copy);
    gpu_record_smaller_levels(commands, image);
    return SCREE_OK;
}

uint64_t gpu_uploaded_bytes(const gpu_queue *queue)
{
    return queue->uploaded_bytes;
}
