/* Poses the frame's rigs once, into a buffer that every later pass draws as it would the pool's. */

#include "gpu/barriers.h"
#include "render/batch/draw_list.h"
#include "render/graph/pass.h"
#include "render/rig/skinning_list.h"

extern const gpu_shader skinning_comp;

enum {
    GROUP_SIZE = 64
};

typedef struct skinning_state {
    gpu_set_layout set_layout;
    VkPipelineLayout layout;
    VkPipeline kernel;
    gpu_buffer posed;
} skinning_state;

typedef struct skinning_range {
    uint32_t first_at_rest; /* within what is bound */
    uint32_t vertex_count;
} skinning_range;

static const gpu_use posing = {VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT, VK_ACCESS_2_SHADER_STORAGE_WRITE_BIT,
                               VK_IMAGE_LAYOUT_UNDEFINED};
static const gpu_use drawing = {VK_PIPELINE_STAGE_2_VERTEX_ATTRIBUTE_INPUT_BIT,
                                VK_ACCESS_2_VERTEX_ATTRIBUTE_READ_BIT, VK_IMAGE_LAYOUT_UNDEFINED};

static bool is_on(const render_frame *frame)
{
    return frame->skinning && frame->skinning->jobs.count > 0;
}

static scree_status create(render_frame *frame, const gpu_targets *targets, void *state, scree_error *error)
{
    static const VkDescriptorType types[] = {
        VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
        VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER};
    skinning_state *skinning = state;

    (void)targets;

    TRY(gpu_set_layout_create(frame->device, types, COUNT_OF(types), &skinning->set_layout, error));
    TRY(gpu_pipeline_layout_create(frame->device, &skinning->set_layout.handle, 1, &skinning->layout, error));

    return gpu_kernel_create(frame->device,
                             &(gpu_kernel_desc){.layout = skinning->layout, .shader = &skinning_comp},
                             &skinning->kernel, error);
}

static void destroy(render_frame *frame, void *state)
{
    skinning_state *skinning = state;

    gpu_retire_buffer(frame->queue, &skinning->posed);
    vkDestroyPipeline(frame->device->handle, skinning->kernel, NULL);
    vkDestroyPipelineLayout(frame->device->handle, skinning->layout, NULL);
    gpu_set_layout_destroy(frame->device, &skinning->set_layout);
}

static scree_status make_room(render_frame *frame, gpu_buffer *posed)
{
    uint64_t needed = frame->skinning->vertex_count * sizeof(packed_vertex);
    gpu_buffer_desc desc = {.size = needed + needed / 2,
                            .usage = VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT};

    if (needed <= posed->size)
        return SCREE_OK;

    gpu_retire_buffer(frame->queue, posed);
    return gpu_buffer_create(frame->device, &desc, posed, &frame->fault);
}

/* Has a range of vertices start where it can be bound. Returns how many it gained. */
static uint32_t align_vertices(gpu_binding *vertices)
{
    uint64_t gain = vertices->offset % (VERTEX_ALIGNMENT * sizeof(packed_vertex));

    vertices->offset -= gain;
    vertices->size += gain;
    return (uint32_t)(gain / sizeof(packed_vertex));
}

static void record_job(const pass_recording *pass, const skinning_job *job)
{
    const skinning_state *skinning = pass->state;
    gpu_binding at_rest = job->at_rest;
    gpu_binding posed = {.buffer = skinning->posed.handle,
                         .offset = job->first_posed * sizeof(packed_vertex),
                         .size = job->vertex_count * sizeof(packed_vertex)};
    skinning_range range = {align_vertices(&at_rest), job->vertex_count};
    VkDescriptorSet set;

    if (!frame_make_set(pass->frame, &skinning->set_layout,
                        (gpu_binding[]){at_rest, job->ties, job->bones, posed}, &set))
        return;

    vkCmdBindDescriptorSets(pass->commands, VK_PIPELINE_BIND_POINT_COMPUTE, skinning->layout, 0, 1, &set, 0,
                            NULL);
    gpu_push(pass->commands, skinning->layout, &range, sizeof range);
    vkCmdDispatch(pass->commands, (job->vertex_count + GROUP_SIZE - 1) / GROUP_SIZE, 1, 1);
}

static void record(const pass_recording *pass)
{
    render_frame *frame = pass->frame;
    skinning_state *skinning = pass->state;

    if (!frame_check(frame, make_room(frame, &skinning->posed)))
        return;

    /* The last frame wrote the same buffer, and may still be drawing from it. */
    gpu_use last_frame = {posing.stages | drawing.stages, posing.access, VK_IMAGE_LAYOUT_UNDEFINED};

    gpu_memory_barrier(pass->commands, last_frame, posing);
    vkCmdBindPipeline(pass->commands, VK_PIPELINE_BIND_POINT_COMPUTE, skinning->kernel);

    for (uint32_t i = 0; i < frame->skinning->jobs.count; i++)
        record_job(pass, &frame->skinning->jobs.items[i]);

    gpu_memory_barrier(pass->commands, posing, drawing);
    draw_list_use_posed_vertices(frame, skinning->posed.handle);
}

const render_pass skinning_pass = {
    .name = "skinning",
    .is_on = is_on,
    .state_size = sizeof(skinning_state),
    .create = create,
    .destroy = destroy,
    .record = record,
};
