/* From what a pass may see to its draw calls. Ranges that follow each other in memory become one command, and
   commands that need nothing bound between them one run. */

#include "core/sort.h"
#include "render/batch/culling.h"

#include <stddef.h>

enum {
    VERTEX_STREAM,
    RECORD_STREAM,
};

const gpu_vertex_layout pool_vertex_layout = {
    .streams = {{.stride = sizeof(packed_vertex)}, {.stride = sizeof(draw_record), .per_instance = true}},
    .attributes =
        {
            {VK_FORMAT_R32G32B32_SFLOAT, offsetof(packed_vertex, high), VERTEX_STREAM},
            {VK_FORMAT_R32_UINT, offsetof(packed_vertex, low), VERTEX_STREAM},
            {VK_FORMAT_R32G32_UINT, offsetof(packed_vertex, uv), VERTEX_STREAM},
            {VK_FORMAT_R8G8B8A8_UNORM, offsetof(packed_vertex, color), VERTEX_STREAM},
            {VK_FORMAT_R32_UINT, offsetof(packed_vertex, normal_and_material), VERTEX_STREAM},
            {VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(draw_record, rotation), RECORD_STREAM},
            {VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(draw_record, anchor_high), RECORD_STREAM},
            {VK_FORMAT_R32G32B32_SFLOAT, offsetof(draw_record, anchor_low), RECORD_STREAM},
            {VK_FORMAT_R32_UINT, offsetof(draw_record, tint), RECORD_STREAM},
            {VK_FORMAT_R32G32B32_SFLOAT, offsetof(draw_record, wrapped_anchor), RECORD_STREAM},
            {VK_FORMAT_R32_UINT, offsetof(draw_record, flags), RECORD_STREAM},
        },
};

static bool is_nearer(const sighting *a, const sighting *b)
{
    return a->distance < b->distance;
}

static bool is_further(const sighting *a, const sighting *b)
{
    return a->distance > b->distance;
}

DEFINE_SORT(sort_front_to_back, sighting, is_nearer)
DEFINE_SORT(sort_back_to_front, sighting, is_further)

static draw_run run_for(const sighting *seen, const draw_filter *filter)
{
    const drawn_thing *thing = seen->thing;

    return (draw_run){
        .materials = thing->materials,
        .flags = thing->flags & (DRAW_IS_FLAT | DRAW_IS_BLENDED),
        .outline = thing->style.outline,
        .has_wireframe = thing->style.has_wireframe,
        .page = seen->page,
        .is_main = filter->is_main,
    };
}

static bool can_join(const draw_run *a, const draw_run *b)
{
    return a->page == b->page && a->materials == b->materials && a->flags == b->flags &&
           a->outline == b->outline && a->has_wireframe == b->has_wireframe;
}

/* To keep its order, what is translucent can only join the last run. */
static scree_status add_to_runs(const sighting *seen, const draw_filter *filter, arena *scratch,
                                draw_runs *runs)
{
    draw_run wanted = run_for(seen, filter);
    uint32_t at = filter->is_translucent && runs->count > 0 ? runs->count - 1 : 0;

    while (at < runs->count && !can_join(&runs->items[at], &wanted))
        at++;

    if (at == runs->count)
        TRY(LIST_PUSH(scratch, runs, wanted));

    draw_commands *commands = &runs->items[at].commands;
    VkDrawIndexedIndirectCommand next = {.indexCount = 3 * seen->triangle_count,
                                         .instanceCount = 1,
                                         .firstIndex = 3 * seen->first_triangle,
                                         .firstInstance = seen->record};

    if (commands->count > 0) {
        VkDrawIndexedIndirectCommand *last = &commands->items[commands->count - 1];

        if (last->firstInstance == next.firstInstance &&
            last->firstIndex + last->indexCount == next.firstIndex) {
            last->indexCount += next.indexCount;
            return SCREE_OK;
        }
    }

    return LIST_PUSH(scratch, commands, next);
}

static scree_status make_runs(render_frame *frame, const draw_filter *filter, draw_runs *runs)
{
    sighting_list seen = {0};

    TRY(cull_things(frame, filter, &seen));

    if (filter->is_translucent)
        TRY(sort_back_to_front(seen.items, seen.count, &frame->scratch));
    else if (!filter->views)
        TRY(sort_front_to_back(seen.items, seen.count, &frame->scratch));

    for (uint32_t i = 0; i < seen.count; i++)
        TRY(add_to_runs(&seen.items[i], filter, &frame->scratch, runs));

    return SCREE_OK;
}

draw_runs gather_draws(render_frame *frame, const draw_filter *filter)
{
    draw_runs runs = {0};

    if (!frame->draws->staged_records.buffer || !frame_check(frame, make_runs(frame, filter, &runs)))
        return (draw_runs){0};

    return runs;
}

/* These two return the number of calls. */

static uint32_t draw_one_by_one(VkCommandBuffer commands, const draw_run *run)
{
    for (uint32_t i = 0; i < run->commands.count; i++) {
        const VkDrawIndexedIndirectCommand *draw = &run->commands.items[i];

        vkCmdDrawIndexed(commands, draw->indexCount, 1, draw->firstIndex, 0, draw->firstInstance);
    }

    return run->commands.count;
}

static uint32_t draw_indirectly(render_frame *frame, VkCommandBuffer commands, const draw_run *run)
{
    const uint32_t stride = sizeof(VkDrawIndexedIndirectCommand);
    uint32_t most = frame->device->properties.limits.maxDrawIndirectCount, call_count = 0;
    gpu_binding staged = frame_stage_copy(frame, run->commands.items, (uint64_t)run->commands.count * stride);

    for (uint32_t done = 0; staged.buffer && done < run->commands.count; call_count++) {
        uint32_t count = run->commands.count - done < most ? run->commands.count - done : most;

        vkCmdDrawIndexedIndirect(commands, staged.buffer, staged.offset + (uint64_t)done * stride, count,
                                 stride);
        done += count;
    }

    return call_count;
}

void record_draws(render_frame *frame, VkCommandBuffer commands, const draw_run *run)
{
    const VkPhysicalDeviceFeatures *features = &frame->device->features;
    const gpu_binding *records = &frame->draws->staged_records;
    bool is_indirect =
        features->multiDrawIndirect && features->drawIndirectFirstInstance && run->commands.count > 1;

    vkCmdBindVertexBuffers(commands, VERTEX_STREAM, 2,
                           (VkBuffer[]){run->page->buffers[STORE_VERTICES].handle, records->buffer},
                           (VkDeviceSize[]){0, records->offset});
    vkCmdBindIndexBuffer(commands, run->page->buffers[STORE_TRIANGLES].handle, 0, VK_INDEX_TYPE_UINT32);

    uint32_t call_count =
        is_indirect ? draw_indirectly(frame, commands, run) : draw_one_by_one(commands, run);

    frame->counts.draw_calls += call_count;

    if (run->is_main)
        frame->counts.world_draw_calls += call_count;

    for (uint32_t i = 0; run->is_main && i < run->commands.count; i++)
        frame->counts.triangles += run->commands.items[i].indexCount / 3;
}
