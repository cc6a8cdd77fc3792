/* How long stretches of a submission's commands take on the GPU, from timestamp queries. It never waits. */

#ifndef GPU_TIMER_H
#define GPU_TIMER_H

#include "gpu/queue.h"

#define GPU_MAX_LAPS 64

typedef struct gpu_timer gpu_timer;

typedef struct gpu_lap {
    const char *name;
    double milliseconds;
} gpu_lap;

/* Returns NULL on failure. On a queue without timestamps, it gives no laps. */
gpu_timer *gpu_timer_create(gpu_queue *queue, scree_error *error);

/* Only once the GPU has finished with it, and before its queue. Accepts NULL. */
void gpu_timer_destroy(gpu_timer *timer);

/* A submission that is timed has one of each, outside rendering. */
void gpu_timer_start(gpu_timer *timer, VkCommandBuffer commands);
void gpu_timer_stop(gpu_timer *timer, VkCommandBuffer commands);

/* Ends the lap that began at the start or the last lap. The name must outlive the timer. */
void gpu_timer_lap(gpu_timer *timer, VkCommandBuffer commands, const char *name);

/* The laps of the last timed submission that is finished. They are valid until the next call. */
const gpu_lap *gpu_timer_read(gpu_timer *timer, uint32_t *count);

#endif
