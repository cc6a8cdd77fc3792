/* The inside of a queue, which its uploads, descriptor sets and timers share. */

#ifndef GPU_QUEUE_STATE_H
#define GPU_QUEUE_STATE_H

#include "gpu/queue.h"

typedef struct command_list {
    VkCommandBuffer handle;
    bool is_recording;
} command_list;

/* What a submission uses. Every GPU_SUBMISSIONS_IN_FLIGHT submissions it comes round again. */
typedef struct submission_slot {
    uint64_t submission; /* the last that it was readied for */
    VkCommandPool command_pool;
    command_list uploads, commands;

    VkDescriptorPool *set_pools;
    uint32_t set_pool_count, set_count;

    uint64_t staging_end;
} submission_slot;

/* Places in the ring only grow, and are taken modulo the buffer's size. */
typedef struct staging_ring {
    gpu_buffer buffer;
    uint64_t head;
} staging_ring;

struct gpu_queue {
    gpu_device *device;
    uint32_t family;
    VkQueue handle;

    VkSemaphore timeline;
    uint64_t open, finished;
    VkResult fault; /* a failed submission has lost its uploads, so all later ones fail with it */

    submission_slot slots[GPU_SUBMISSIONS_IN_FLIGHT];
    staging_ring staging;
    uint64_t uploaded_bytes;

    struct gpu_remains *first_retired, *last_retired;
};

static inline submission_slot *slot_of_submission(gpu_queue *queue, uint64_t submission)
{
    return &queue->slots[submission % GPU_SUBMISSIONS_IN_FLIGHT];
}

/* Readies the open submission's slot, if that is still to do. */
scree_status gpu_ready_slot(gpu_queue *queue, scree_error *error);

/* The open submission's command buffer for uploads, which is recording. */
scree_status gpu_upload_commands(gpu_queue *queue, VkCommandBuffer *commands, scree_error *error);

#endif
