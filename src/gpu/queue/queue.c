#include "gpu/queue/state.h"

#include "gpu/barriers.h"
#include "gpu/remains.h"

/* Retiring */

static void retire_remains(gpu_queue *queue, gpu_remains *remains)
{
    if (!remains)
        return;

    remains->last_submission = queue->open;
    *(queue->first_retired ? &queue->last_retired->next : &queue->first_retired) = remains;
    queue->last_retired = remains;
}

void gpu_retire_buffer(gpu_queue *queue, gpu_buffer *buffer)
{
    retire_remains(queue, buffer->remains);
    *buffer = (gpu_buffer){0};
}

void gpu_retire_image(gpu_queue *queue, gpu_image *image)
{
    retire_remains(queue, image->remains);
    *image = (gpu_image){0};
}

static void destroy_retired(gpu_queue *queue, uint64_t finished)
{
    while (queue->first_retired && queue->first_retired->last_submission <= finished) {
        gpu_remains *remains = queue->first_retired;

        queue->first_retired = remains->next;
        gpu_remains_destroy(queue->device, remains);
    }
}

/* The timeline */

uint64_t gpu_open_submission(const gpu_queue *queue)
{
    return queue->open;
}

uint64_t gpu_finished_submission(gpu_queue *queue)
{
    uint64_t reached;

    /* Validation layers learn of progress from waits, and not all of them from reading the counter. */
    if (queue->finished + 1 < queue->open &&
        vkGetSemaphoreCounterValue(queue->device->handle, queue->timeline, &reached) == VK_SUCCESS &&
        reached < queue->open)
        (void)gpu_wait(queue, reached, NULL);

    return queue->finished;
}

scree_status gpu_wait(gpu_queue *queue, uint64_t submission, scree_error *error)
{
    VkSemaphoreWaitInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO,
                                .semaphoreCount = 1,
                                .pSemaphores = &queue->timeline,
                                .pValues = &submission};

    if (submission >= queue->open)
        return FAIL(error, SCREE_BAD_STATE, "work must be submitted before it is waited for");

    if (submission <= queue->finished)
        return SCREE_OK;

    TRY(gpu_check(vkWaitSemaphores(queue->device->handle, &info, UINT64_MAX), "wait for the GPU", error));
    queue->finished = submission;
    destroy_retired(queue, submission);
    return SCREE_OK;
}

/* Recording and submitting */

scree_status gpu_ready_slot(gpu_queue *queue, scree_error *error)
{
    submission_slot *slot = slot_of_submission(queue, queue->open);
    VkDevice device = queue->device->handle;

    TRY(gpu_check(queue->fault, "give the GPU work", error));

    if (slot->submission == queue->open)
        return SCREE_OK;

    if (gpu_finished_submission(queue) < slot->submission)
        TRY(gpu_wait(queue, slot->submission, error));

    TRY(gpu_check(vkResetCommandPool(device, slot->command_pool, 0), "reuse command buffers", error));

    for (uint32_t i = 0; i < slot->set_pool_count; i++)
        vkResetDescriptorPool(device, slot->set_pools[i], 0);

    slot->set_count = 0;
    slot->submission = queue->open;
    return SCREE_OK;
}

static scree_status keep_recording(gpu_queue *queue, command_list *list, VkCommandBuffer *commands,
                                   scree_error *error)
{
    VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                     .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};

    *commands = list->handle;
    TRY(gpu_ready_slot(queue, error));

    if (!list->is_recording)
        TRY(gpu_check(vkBeginCommandBuffer(list->handle, &info), "record commands", error));

    list->is_recording = true;
    return SCREE_OK;
}

scree_status gpu_commands(gpu_queue *queue, VkCommandBuffer *commands, scree_error *error)
{
    return keep_recording(queue, &slot_of_submission(queue, queue->open)->commands, commands, error);
}

scree_status gpu_upload_commands(gpu_queue *queue, VkCommandBuffer *commands, scree_error *error)
{
    return keep_recording(queue, &slot_of_submission(queue, queue->open)->uploads, commands, error);
}

static VkSemaphoreSubmitInfo describe_semaphore(VkSemaphore semaphore, uint64_t value,
                                                VkPipelineStageFlags2 stages)
{
    return (VkSemaphoreSubmitInfo){.sType = VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO,
                                   .semaphore = semaphore,
                                   .value = value,
                                   .stageMask = stages};
}

static VkResult submit_slot(gpu_queue *queue, submission_slot *slot, const gpu_submit_desc *desc)
{
    const VkPipelineStageFlags2 all = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT;
    command_list *lists[] = {&slot->uploads, &slot->commands};
    VkCommandBufferSubmitInfo ended[COUNT_OF(lists)];
    VkSemaphoreSubmitInfo wait = describe_semaphore(desc->wait, 0, desc->wait_stages);
    VkSemaphoreSubmitInfo signals[] = {describe_semaphore(queue->timeline, queue->open, all),
                                       describe_semaphore(desc->signal, 0, all)};
    VkSubmitInfo2 info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
                          .waitSemaphoreInfoCount = desc->wait ? 1 : 0,
                          .pWaitSemaphoreInfos = &wait,
                          .pCommandBufferInfos = ended,
                          .signalSemaphoreInfoCount = desc->signal ? 2 : 1,
                          .pSignalSemaphoreInfos = signals};

    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        if (!lists[i]->is_recording)
            continue;

        VkResult result = vkEndCommandBuffer(lists[i]->handle);

        if (result != VK_SUCCESS)
            return result;

        lists[i]->is_recording = false;
        ended[info.commandBufferInfoCount++] = (VkCommandBufferSubmitInfo){
            .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO, .commandBuffer = lists[i]->handle};
    }

    return vkQueueSubmit2(queue->handle, 1, &info, VK_NULL_HANDLE);
}

scree_status gpu_submit(gpu_queue *queue, const gpu_submit_desc *desc, scree_error *error)
{
    const gpu_use any_use = {.stages = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                             .access = VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT};
    submission_slot *slot = slot_of_submission(queue, queue->open);

    TRY(gpu_ready_slot(queue, error));

    if (slot->uploads.is_recording)
        gpu_memory_barrier(slot->uploads.handle, GPU_TRANSFER_WRITE, any_use);

    queue->fault = submit_slot(queue, slot, desc ? desc : &(gpu_submit_desc){0});
    TRY(gpu_check(queue->fault, "give the GPU work", error));

    slot->staging_end = queue->staging.head;
    queue->open++;
    return SCREE_OK;
}

scree_status gpu_finish(gpu_queue *queue, scree_error *error)
{
    TRY(gpu_submit(queue, NULL, error));
    return gpu_wait(queue, queue->open - 1, error);
}

/* The queue itself */

static scree_status start_slot(gpu_queue *queue, submission_slot *slot, scree_error *error)
{
    VkDevice device = queue->device->handle;
    VkCommandPoolCreateInfo pool_info = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                         .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                         .queueFamilyIndex = queue->family};

    TRY(gpu_check(vkCreateCommandPool(device, &pool_info, NULL, &slot->command_pool), "make a command pool",
                  error));

    VkCommandBuffer handles[2];
    VkCommandBufferAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                        .commandPool = slot->command_pool,
                                        .commandBufferCount = COUNT_OF(handles)};

    TRY(gpu_check(vkAllocateCommandBuffers(device, &info, handles), "make command buffers", error));
    slot->uploads.handle = handles[0];
    slot->commands.handle = handles[1];
    return SCREE_OK;
}

static scree_status start_queue(gpu_queue *queue, gpu_device *device, uint32_t family, scree_error *error)
{
    VkSemaphoreTypeCreateInfo type = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                      .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
    VkSemaphoreCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, .pNext = &type};

    TRY_MEMORY(queue);
    *queue = (gpu_queue){.device = device, .family = family, .open = 1};
    vkGetDeviceQueue(device->handle, family, 0, &queue->handle);

    TRY(gpu_check(vkCreateSemaphore(device->handle, &info, NULL, &queue->timeline), "make a timeline",
                  error));

    for (size_t i = 0; i < COUNT_OF(queue->slots); i++)
        TRY(start_slot(queue, &queue->slots[i], error));

    return SCREE_OK;
}

gpu_queue *gpu_queue_create(gpu_device *device, uint32_t family, scree_error *error)
{
    gpu_queue *queue = HEAP_NEW(device->memory, gpu_queue);

    if (error_explain(error, start_queue(queue, device, family, error)) == SCREE_OK)
        return queue;

    gpu_queue_destroy(queue);
    return NULL;
}

void gpu_queue_destroy(gpu_queue *queue)
{
    if (!queue)
        return;

    VkDevice device = queue->device->handle;
    vkQueueWaitIdle(queue->handle);

    for (submission_slot *slot = queue->slots; slot < queue->slots + COUNT_OF(queue->slots); slot++) {
        vkDestroyCommandPool(device, slot->command_pool, NULL);

        for (uint32_t i = 0; i < slot->set_pool_count; i++)
            vkDestroyDescriptorPool(device, slot->set_pools[i], NULL);

        heap_free(slot->set_pools);
    }

    destroy_retired(queue, queue->open);
    gpu_buffer_destroy(queue->device, &queue->staging.buffer);
    vkDestroySemaphore(device, queue->timeline, NULL);
    heap_free(queue);
}

gpu_device *gpu_queue_device(const gpu_queue *queue)
{
    return queue->device;
}

VkQueue gpu_queue_handle(const gpu_queue *queue)
{
    return queue->handle;
}
