/* Bytes on their way to the GPU, through a ring of mapped memory that grows rather than waits.

   Uploads have a command buffer of their own, which runs before the submission's commands and ends in a
   barrier. So they may be made at any time, even while a pass is being recorded, and all commands see them.
   They must not overlap each other within a submission, nor write what an unfinished one uses. */

#ifndef GPU_UPLOAD_H
#define GPU_UPLOAD_H

#include "gpu/queue.h"

typedef struct gpu_span {
    VkBuffer buffer;
    uint64_t offset, size;
    void *mapped; /* fill it before the submission, and never read it */
} gpu_span;

/* Room that lasts for the open submission. The GPU can read it in place, as uniforms, storage, vertices,
   indices or indirect draws. The size is above 0. */
scree_status gpu_stage(gpu_queue *queue, uint64_t size, gpu_span *span, scree_error *error);

/* Gives room to fill before the submission, which is then copied to the buffer. The size is above 0. */
scree_status gpu_write_buffer(gpu_queue *queue, const gpu_buffer *buffer, uint64_t offset, uint64_t size,
                              void **room, scree_error *error);

/* The same, from bytes that are at hand. The size may be 0. */
scree_status gpu_upload_buffer(gpu_queue *queue, const gpu_buffer *buffer, uint64_t offset, const void *bytes,
                               uint64_t size, scree_error *error);

/* Fills a new image from the tightly packed rows of all its layers, makes its smaller levels, and leaves it
   in VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL. It needs TRANSFER_DST usage, and with levels TRANSFER_SRC. */
scree_status gpu_upload_image(gpu_queue *queue, const gpu_image *image, const void *pixels, uint64_t size,
                              scree_error *error);

/* The last step of that, for an image whose first level is filled, and whose use is GPU_TRANSFER_WRITE. */
void gpu_record_smaller_levels(VkCommandBuffer commands, const gpu_image *image);

/* Ever, to buffers and images. What is read in place does not count. */
uint64_t gpu_uploaded_bytes(const gpu_queue *queue);

#endif
