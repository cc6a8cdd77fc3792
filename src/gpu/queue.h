/* Work for the GPU, as a line of submissions that are numbered from 1 by a timeline semaphore.

   There is always one open submission. Its commands, its staged bytes, its descriptor sets and all that was
   retired while it was open last until the GPU has finished it, and are then reused. So nothing waits for
   idle. One thread drives a queue, and a family has one queue. */

#ifndef GPU_QUEUE_H
#define GPU_QUEUE_H

#include "gpu/resources.h"

/* The open one included. Before a submission records anything, it waits for the one this many before it. */
#define GPU_SUBMISSIONS_IN_FLIGHT 3

typedef struct gpu_queue gpu_queue;

/* Returns NULL on failure. */
gpu_queue *gpu_queue_create(gpu_device *device, uint32_t family, scree_error *error);

/* Waits for all that was submitted, and drops the open submission. Accepts NULL. */
void gpu_queue_destroy(gpu_queue *queue);

gpu_device *gpu_queue_device(const gpu_queue *queue);
VkQueue gpu_queue_handle(const gpu_queue *queue);

/* The open submission's command buffer, which is recording. */
scree_status gpu_commands(gpu_queue *queue, VkCommandBuffer *commands, scree_error *error);

/* Binary semaphores, as for a swapchain. Either may be none. */
typedef struct gpu_submit_desc {
    VkSemaphore wait;
    VkPipelineStageFlags2 wait_stages;
    VkSemaphore signal;
} gpu_submit_desc;

/* Submits the uploads and then the commands, and opens the next submission. `desc` may be NULL. */
scree_status gpu_submit(gpu_queue *queue, const gpu_submit_desc *desc, scree_error *error);

/* What is in use now is free once gpu_finished_submission has reached this number. */
uint64_t gpu_open_submission(const gpu_queue *queue);

/* The last that the GPU has finished, or 0. It does not wait. */
uint64_t gpu_finished_submission(gpu_queue *queue);

/* Waits for a submission that is no longer open. */
scree_status gpu_wait(gpu_queue *queue, uint64_t submission, scree_error *error);

/* Submits, and waits for that. */
scree_status gpu_finish(gpu_queue *queue, scree_error *error);

/* These destroy a thing once the open submission is finished. They accept none, and zero what they point to.
 */
void gpu_retire_buffer(gpu_queue *queue, gpu_buffer *buffer);
void gpu_retire_image(gpu_queue *queue, gpu_image *image);

#endif
