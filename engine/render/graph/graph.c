/* Carries out a frame's plan. */

#include "render/graph/graph.h"

#include "render/graph/plan.h"
#include "render/graph/storage.h"

/* A pass has one, or one for each layer if views are drawn apart. */
typedef struct pass_instance {
    void *state;
    uint32_t view_mask;
} pass_instance;

struct render_graph {
    render_frame *frame;
    gpu_timer *timer;

    graph_wiring wiring;
    pass_instance instances[GRAPH_MAX_PASSES][GRAPH_MAX_VIEWS];
    uint32_t instance_counts[GRAPH_MAX_PASSES];

    graph_plan plan;
    resource_storage storage[GRAPH_MAX_RESOURCES]; /* the screen's is only lent */
    resource_history histories[GRAPH_MAX_RESOURCES];
};

/* Lavapipe 22.3 puts clipped triangles in the wrong view. 26.1 is the oldest that is known not to. */
bool mixes_up_views(const gpu_device *device)
{
    const VkPhysicalDeviceProperties *driver = &device->properties;

    return driver->vendorID == VK_VENDOR_ID_MESA && driver->deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU &&
           driver->driverVersion < VK_MAKE_API_VERSION(0, 26, 1, 0);
}

static scree_status add_instance(render_graph *graph, uint32_t index, uint32_t view_mask, scree_error *error)
{
    const wired_pass *wired = &graph->wiring.passes[index];
    gpu_targets targets = wired->targets;
    void *state = NULL;

    if (wired->pass->state_size)
        TRY_MEMORY(state = heap_allocate_zeroed(graph->frame->memory, 1, wired->pass->state_size));

    targets.view_mask = view_mask;
    graph->instances[index][graph->instance_counts[index]++] = (pass_instance){state, view_mask};
    return wired->pass->create ? wired->pass->create(graph->frame, &targets, state, error) : SCREE_OK;
}

static scree_status create_passes(render_graph *graph, bool draws_views_apart, scree_error *error)
{
    for (uint32_t i = 0; i < graph->wiring.pass_count; i++) {
        uint32_t views = graph->wiring.passes[i].targets.view_mask;

        if (views && draws_views_apart) {
            for (uint32_t layer = 1; layer <= views; layer *= 2)
                TRY(add_instance(graph, i, layer, error));
        } else {
            TRY(add_instance(graph, i, views, error));
        }
    }

    return SCREE_OK;
}

render_graph *graph_create(render_frame *frame, const graph_desc *desc, scree_error *error)
{
    render_graph *graph = HEAP_NEW(frame->memory, render_graph);
    if (!graph) {
        error_explain(error, SCREE_OUT_OF_MEMORY);
        return NULL;
    }

    graph->frame = frame;
    graph->timer = gpu_timer_create(frame->queue, error);

    if (graph->timer && wire_graph(desc, &graph->wiring, error) == SCREE_OK &&
        error_explain(error, create_passes(graph, desc->draws_views_apart, error)) == SCREE_OK)
        return graph;

    graph_destroy(graph);
    return NULL;
}

void graph_destroy(render_graph *graph)
{
    if (!graph)
        return;

    for (uint32_t i = 0; i < graph->wiring.pass_count; i++) {
        const render_pass *pass = graph->wiring.passes[i].pass;

        for (uint32_t j = 0; j < graph->instance_counts[i]; j++) {
            if (pass->destroy)
                pass->destroy(graph->frame, graph->instances[i][j].state);

            heap_free(graph->instances[i][j].state);
        }
    }

    for (uint32_t i = SCREEN_RESOURCE + 1; i < graph->wiring.resource_count; i++)
        storage_retire(graph->frame->queue, &graph->storage[i]);

    gpu_timer_destroy(graph->timer);
    heap_free(graph);
}

scree_status graph_prepare(render_graph *graph, scree_error *error)
{
    const graph_wiring *wiring = &graph->wiring;
    graph_set on = 0, optional = 0;

    for (uint32_t i = 0; i < wiring->pass_count; i++) {
        const wired_pass *wired = &wiring->passes[i];

        if (!wired->pass->is_on || wired->pass->is_on(graph->frame)) {
            on |= set_of(i);
            optional |= wired->optional;
        }
    }

    plan_frame(wiring, on, &graph->plan);
    if (graph->plan.stage_count == 0)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "no pass draws on the screen");

    for (uint32_t i = SCREEN_RESOURCE + 1; i < wiring->resource_count; i++) {
        storage_drop_misfit(graph->frame, &wiring->resources[i], &graph->storage[i]);

        if (set_has(graph->plan.resources, i))
            TRY(storage_provide(graph->frame, &wiring->resources[i], &graph->storage[i], error));
        else if (set_has(optional, i))
            TRY(storage_provide_stand_in(graph->frame, &wiring->resources[i], &graph->storage[i], error));
    }

    return SCREE_OK;
}

/* Recording */

static void record_barriers(render_graph *graph, VkCommandBuffer commands, const graph_stage *stage)
{
    planned_barrier planned[GRAPH_MAX_RESOURCES];
    uint32_t count = plan_barriers(&graph->wiring, stage, graph->histories, planned);

    VkImageMemoryBarrier2 transitions[GRAPH_MAX_RESOURCES];
    VkMemoryBarrier2 buffers = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2};
    VkDependencyInfo all = {.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                            .pMemoryBarriers = &buffers,
                            .pImageMemoryBarriers = transitions};

    for (const planned_barrier *barrier = planned; barrier < planned + count; barrier++) {
        const gpu_image *image = &graph->storage[barrier->resource].image;

        if (image->handle) {
            transitions[all.imageMemoryBarrierCount++] =
                gpu_image_transition(image, barrier->before, barrier->after);
        } else {
            buffers.srcStageMask |= barrier->before.stages;
            buffers.srcAccessMask |= barrier->before.access;
            buffers.dstStageMask |= barrier->after.stages;
            buffers.dstAccessMask |= barrier->after.access;
            all.memoryBarrierCount = 1;
        }
    }

    if (count)
        vkCmdPipelineBarrier2(commands, &all);
}

static VkRenderingAttachmentInfo describe_attachment(const render_graph *graph, const graph_stage *stage,
                                                     uint32_t index)
{
    const graph_resource *resource = &graph->wiring.resources[index];
    VkRenderingAttachmentInfo attachment = {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                            .imageView = graph->storage[index].image.view,
                                            .imageLayout = graph->histories[index].write.layout,
                                            .loadOp = stage_load_op(&graph->wiring, stage, index),
                                            .storeOp = stage_store_op(stage, index),
                                            .clearValue = resource->image->clear};

    if (set_has(stage->resolved, index)) {
        attachment.resolveMode =
            is_depth_format(resource->format) ? VK_RESOLVE_MODE_SAMPLE_ZERO_BIT : VK_RESOLVE_MODE_AVERAGE_BIT;
        attachment.resolveImageView = graph->storage[resource->sampled_as].image.view;
        attachment.resolveImageLayout = attachment.imageLayout;
    }

    return attachment;
}

static void begin_rendering(const graph_stage *stage, pass_recording *recording)
{
    const render_graph *graph = recording->graph;
    const wired_pass *pass = &graph->wiring.passes[stage->first];
    const gpu_image *target = &graph->storage[pass->attachments[0]].image;
    VkCommandBuffer commands = recording->commands;
    VkExtent2D extent = recording->extent = (VkExtent2D){target->width, target->height};
    bool has_depth = pass->targets.depth != VK_FORMAT_UNDEFINED;
    uint32_t color_count = pass->attachment_count - has_depth;

    VkRenderingAttachmentInfo attachments[GPU_MAX_COLORS + 1];
    for (uint32_t i = 0; i < pass->attachment_count; i++)
        attachments[i] = describe_attachment(graph, stage, pass->attachments[i]);

    VkRenderingInfo rendering = {.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                 .renderArea.extent = extent,
                                 .layerCount = 1,
                                 .viewMask = recording->view_mask,
                                 .colorAttachmentCount = color_count,
                                 .pColorAttachments = attachments,
                                 .pDepthAttachment = has_depth ? &attachments[color_count] : NULL};
    VkViewport viewport = {.width = (float)extent.width, .height = (float)extent.height, .maxDepth = 1};

    vkCmdBeginRendering(commands, &rendering);
    vkCmdSetViewport(commands, 0, 1, &viewport);
    vkCmdSetScissor(commands, 0, 1, &rendering.renderArea);
}

/* All of its passes but the last are timed here. */
static void record_stage(render_graph *graph, VkCommandBuffer commands, const graph_stage *stage,
                         uint32_t instance)
{
    render_frame *frame = graph->frame;
    bool draws = graph->wiring.passes[stage->first].attachment_count > 0;
    pass_recording recording = {.frame = frame,
                                .commands = commands,
                                .extent = {frame->scene_width, frame->scene_height},
                                .view_mask = graph->instances[stage->first][instance].view_mask,
                                .graph = graph};
    if (draws)
        begin_rendering(stage, &recording);

    for (uint32_t i = stage->first; i <= stage->last; i++) {
        const render_pass *pass = graph->wiring.passes[i].pass;
        if (!set_has(stage->passes, i))
            continue;

        recording.pass = i;
        recording.state = graph->instances[i][instance].state;

        if (pass->record && frame->fault.code == SCREE_OK)
            pass->record(&recording);

        if (i != stage->last)
            gpu_timer_lap(graph->timer, commands, pass->name);
    }

    if (draws)
        vkCmdEndRendering(commands);
}

void graph_record(render_graph *graph, VkCommandBuffer commands, const gpu_image *screen)
{
    graph->storage[SCREEN_RESOURCE].image = *screen;
    graph->histories[SCREEN_RESOURCE].readers = VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT;
    gpu_timer_start(graph->timer, commands);

    for (uint32_t i = 0; i < graph->plan.stage_count; i++) {
        const graph_stage *stage = &graph->plan.stages[i];
        record_barriers(graph, commands, stage);

        for (uint32_t instance = 0; instance < graph->instance_counts[stage->first]; instance++)
            record_stage(graph, commands, stage, instance);

        gpu_timer_lap(graph->timer, commands, graph->wiring.passes[stage->last].pass->name);
    }

    gpu_timer_stop(graph->timer, commands);
}

const gpu_lap *graph_times(render_graph *graph, uint32_t *count)
{
    return gpu_timer_read(graph->timer, count);
}

/* What passes ask for */

/* NO_INDEX, and a fault, for a name that is not among the pass's uses. */
static uint32_t find_used(const pass_recording *pass, const char *name)
{
    const wired_pass *wired = &pass->graph->wiring.passes[pass->pass];
    uint32_t index = find_resource(&pass->graph->wiring, name);

    if (index != NO_INDEX && set_has(used_by(&wired->uses), index))
        return index;

    error_record(&pass->frame->fault, SCREE_INVALID_ARGUMENT, NO_ELEMENT,
                 "the pass \"%s\" asks for what is not among its uses: \"%s\"", wired->pass->name, name);
    return NO_INDEX;
}

bool pass_has(const pass_recording *pass, const char *name)
{
    uint32_t index = find_used(pass, name);

    return index != NO_INDEX && set_has(pass->graph->plan.resources, index);
}

gpu_binding pass_image(const pass_recording *pass, const char *name, VkSampler sampler)
{
    const render_graph *graph = pass->graph;
    uint32_t index = find_used(pass, name);

    if (index == NO_INDEX)
        return (gpu_binding){0};

    if (!set_has(graph->plan.resources, index))
        return (gpu_binding){.view = graph->storage[index].stand_in.view,
                             .sampler = sampler,
                             .layout = VK_IMAGE_LAYOUT_GENERAL};

    if (!set_has(graph->wiring.passes[pass->pass].uses.by_kind[USE_EACH_SAMPLE], index))
        index = graph->wiring.resources[index].sampled_as;

    return (gpu_binding){.view = graph->storage[index].image.view,
                         .sampler = sampler,
                         .layout = graph->histories[index].write.layout};
}

gpu_binding pass_buffer(const pass_recording *pass, const char *name)
{
    static const char zeros[PASS_STAND_IN_SIZE];

    if (!pass_has(pass, name))
        return frame_stage_copy(pass->frame, zeros, sizeof zeros);

    return (gpu_binding){.buffer = pass->graph->storage[find_used(pass, name)].buffer.handle};
}
