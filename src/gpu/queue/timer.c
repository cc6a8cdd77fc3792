/* Each submission in flight has its own run of queries. The GPU copies their results to a buffer, because
   asking for them makes some drivers, lavapipe among them, wait for idle. */

#include "gpu/timer.h"

#include "gpu/barriers.h"
#include "gpu/queue/state.h"

enum {
    QUERIES_IN_A_RUN = GPU_MAX_LAPS + 1,
    MAX_FAMILIES = 16,
};

typedef struct timed_run {
    uint64_t submission; /* 0 once it is read */
    const char *names[GPU_MAX_LAPS];
    uint32_t count;
} timed_run;

struct gpu_timer {
    gpu_queue *queue;
    VkQueryPool queries; /* none without timestamps */
    gpu_buffer ticks;    /* one for each query */
    uint64_t tick_mask;
    timed_run runs[GPU_SUBMISSIONS_IN_FLIGHT];

    gpu_lap laps[GPU_MAX_LAPS];
    uint32_t lap_count;
};

static uint32_t timestamp_bits(const gpu_queue *queue)
{
    VkQueueFamilyProperties families[MAX_FAMILIES];
    uint32_t count = MAX_FAMILIES;

    vkGetPhysicalDeviceQueueFamilyProperties(queue->device->physical, &count, families);
    return families[queue->family].timestampValidBits;
}

static scree_status start_timer(gpu_timer *timer, gpu_queue *queue, scree_error *error)
{
    VkQueryPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                  .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                  .queryCount = GPU_SUBMISSIONS_IN_FLIGHT * QUERIES_IN_A_RUN};
    gpu_buffer_desc ticks = {.size = info.queryCount * sizeof(uint64_t), .memory = GPU_MEMORY_READBACK};
    uint32_t bits = timestamp_bits(queue);

    TRY_MEMORY(timer);
    timer->queue = queue;

    if (bits == 0)
        return SCREE_OK;

    timer->tick_mask = UINT64_MAX >> (64 - bits);
    TRY(gpu_buffer_create(queue->device, &ticks, &timer->ticks, error));
    return gpu_check(vkCreateQueryPool(queue->device->handle, &info, NULL, &timer->queries), "make a timer",
                     error);
}

gpu_timer *gpu_timer_create(gpu_queue *queue, scree_error *error)
{
    gpu_timer *timer = HEAP_NEW(queue->device->memory, gpu_timer);

    if (error_explain(error, start_timer(timer, queue, error)) == SCREE_OK)
        return timer;

    gpu_timer_destroy(timer);
    return NULL;
}

void gpu_timer_destroy(gpu_timer *timer)
{
    if (!timer)
        return;

    vkDestroyQueryPool(timer->queue->device->handle, timer->queries, NULL);
    gpu_buffer_destroy(timer->queue->device, &timer->ticks);
    heap_free(timer);
}

static uint32_t first_query(uint64_t submission)
{
    return (uint32_t)(submission % GPU_SUBMISSIONS_IN_FLIGHT) * QUERIES_IN_A_RUN;
}

static void read_run(gpu_timer *timer, const timed_run *run)
{
    double milliseconds_a_tick = (double)timer->queue->device->properties.limits.timestampPeriod / 1e6;
    const uint64_t *ticks = (const uint64_t *)timer->ticks.mapped + first_query(run->submission);

    if (gpu_invalidate(timer->queue->device, &timer->ticks.allocation, NULL) != SCREE_OK)
        return;

    for (uint32_t i = 0; i < run->count; i++) {
        uint64_t elapsed = (ticks[i + 1] - ticks[i]) & timer->tick_mask;
        timer->laps[i] = (gpu_lap){run->names[i], (double)elapsed * milliseconds_a_tick};
    }

    timer->lap_count = run->count;
}

static void read_latest_run(gpu_timer *timer)
{
    uint64_t finished = gpu_finished_submission(timer->queue);
    timed_run latest = {0};

    for (timed_run *run = timer->runs; run < timer->runs + COUNT_OF(timer->runs); run++) {
        if (run->submission > finished)
            continue;

        if (run->submission > latest.submission)
            latest = *run;

        run->submission = 0;
    }

    if (latest.submission)
        read_run(timer, &latest);
}

void gpu_timer_start(gpu_timer *timer, VkCommandBuffer commands)
{
    uint64_t open = timer->queue->open;

    if (!timer->queries)
        return;

    read_latest_run(timer);
    timer->runs[open % GPU_SUBMISSIONS_IN_FLIGHT] = (timed_run){.submission = open};

    vkCmdResetQueryPool(commands, timer->queries, first_query(open), QUERIES_IN_A_RUN);
    vkCmdWriteTimestamp2(commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, timer->queries, first_query(open));
}

void gpu_timer_lap(gpu_timer *timer, VkCommandBuffer commands, const char *name)
{
    uint64_t open = timer->queue->open;
    timed_run *run = &timer->runs[open % GPU_SUBMISSIONS_IN_FLIGHT];

    if (run->submission != open || run->count == GPU_MAX_LAPS)
        return;

    run->names[run->count++] = name;
    vkCmdWriteTimestamp2(commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, timer->queries,
                         first_query(open) + run->count);
}

void gpu_timer_stop(gpu_timer *timer, VkCommandBuffer commands)
{
    uint64_t open = timer->queue->open;
    uint32_t first = first_query(open), count = timer->runs[open % GPU_SUBMISSIONS_IN_FLIGHT].count + 1;

    if (!timer->queries)
        return;

    vkCmdCopyQueryPoolResults(commands, timer->queries, first, count, timer->ticks.handle,
                              first * sizeof(uint64_t), sizeof(uint64_t),
                              VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT);
    gpu_memory_barrier(commands, GPU_TRANSFER_WRITE, GPU_HOST_READ);
}

const gpu_lap *gpu_timer_read(gpu_timer *timer, uint32_t *count)
{
    read_latest_run(timer);
    *count = timer->lap_count;
    return timer->laps;
}
