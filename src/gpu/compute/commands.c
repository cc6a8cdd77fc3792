/* Every command is followed by a barrier. A kernel's passes each need the one before, so little could
   overlap anyway. */

#include "gpu/compute/commands.h"

#include "gpu/barriers.h"
#include "gpu/compute/state.h"

#define MOST_GROUPS_IN_A_ROW 65535

static const gpu_use any_command = {.stages = VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT |
                                              VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT |
                                              VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT,
                                    .access = VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT};

static void order_commands(const compute_job *job)
{
    gpu_memory_barrier(job->commands, any_command, any_command);
}

/* A recorder may take inputs of its own, so each command looks for new ones. */
static void send_inputs(compute_job *job)
{
    bool has_sent = false;

    for (pooled_buffer *buffer = job->buffers; buffer; buffer = buffer->next) {
        if (buffer->unsent == 0)
            continue;

        vkCmdCopyBuffer(job->commands, buffer->staging.handle, buffer->bound.handle, 1,
                        &(VkBufferCopy){.size = buffer->unsent});
        buffer->unsent = 0;
        has_sent = true;
    }

    if (has_sent)
        order_commands(job);
}

static bool ready_command(compute_job *job)
{
    if (job->error.code != SCREE_OK)
        return false;

    send_inputs(job);
    return true;
}

void compute_begin_commands(compute_job *job)
{
    gpu_timer_start(lane_of_job(job)->timer, job->commands);
    order_commands(job);
    send_inputs(job);
}

void compute_end_commands(compute_job *job)
{
    gpu_memory_barrier(job->commands, any_command, GPU_HOST_READ);
    gpu_timer_stop(lane_of_job(job)->timer, job->commands);
}

static scree_status bind_call(compute_job *job, const compute_call *call)
{
    scree_gpu *gpu = job->gpu;
    const compute_pipeline *pipeline;
    gpu_binding bindings[GPU_MAX_BINDINGS];
    VkDescriptorSet set;

    TRY(pipeline_shelf_find(&gpu->pipelines, gpu->device, call, &pipeline, &job->error));

    for (uint32_t i = 0; i < pipeline->set_layout.count; i++)
        bindings[i] = (gpu_binding){.buffer = call->buffers[i]->handle, .size = call->buffers[i]->size};

    TRY(gpu_make_set(gpu->queue, &pipeline->set_layout, bindings, &set, &job->error));

    vkCmdBindPipeline(job->commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline->handle);
    vkCmdBindDescriptorSets(job->commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline->desc.layout, 0, 1, &set,
                            0, NULL);

    if (call->push_size > 0)
        gpu_push(job->commands, pipeline->desc.layout, call->push, call->push_size);

    return SCREE_OK;
}

void compute_dispatch(compute_job *job, const compute_call *call)
{
    if ((!call->indirect && call->groups == 0) || !ready_command(job) || bind_call(job, call) != SCREE_OK)
        return;

    if (call->indirect) {
        vkCmdDispatchIndirect(job->commands, call->indirect->handle, call->indirect_offset);
    } else {
        uint32_t rows = (call->groups - 1) / MOST_GROUPS_IN_A_ROW + 1;
        vkCmdDispatch(job->commands, (call->groups - 1) / rows + 1, rows, 1);
    }

    order_commands(job);
}

void compute_fill(compute_job *job, const compute_buffer *buffer, uint32_t word)
{
    if (!ready_command(job))
        return;

    vkCmdFillBuffer(job->commands, buffer->handle, 0, buffer->size, word);
    order_commands(job);
}

void compute_copy(compute_job *job, const compute_buffer *from, uint64_t from_offset,
                  const compute_buffer *to, uint64_t to_offset, uint64_t size)
{
    if (size == 0 || !ready_command(job))
        return;

    vkCmdCopyBuffer(job->commands, from->handle, to->handle, 1,
                    &(VkBufferCopy){from_offset, to_offset, size});
    order_commands(job);
}

void compute_lap(compute_job *job, int32_t kernel)
{
    if (job->lap_count == COMPUTE_MAX_LAPS)
        return;

    job->lap_kernels[job->lap_count++] = kernel;
    gpu_timer_lap(lane_of_job(job)->timer, job->commands, job->gpu->kernels[kernel].name);
}
