/* From what a pass may see to its draw calls. A world's ranges that follow each other in memory become one
   command, and so do the draws of one mesh, as its instances. Commands that need nothing bound between them
   become one run. */

#include "core/index_table.h"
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
            {VK_FORMAT_R32G32B32_SFLOAT, offsetof(draw_record, axes[0]), RECORD_STREAM},
            {VK_FORMAT_R32G32B32_SFLOAT, offsetof(draw_record, axes[1]), RECORD_STREAM},
            {VK_FORMAT_R32G32B32_SFLOAT, offsetof(draw_record, axes[2]), RECORD_STREAM},
            {VK_FORMAT_R32G32B32_SFLOAT, offsetof(draw_record, anchor_high), RECORD_STREAM},
            {VK_FORMAT_R32G32B32_SFLOAT, offsetof(draw_record, anchor_low), RECORD_STREAM},
            {VK_FORMAT_R32G32B32_SFLOAT, offsetof(draw_record, wrapped_anchor), RECORD_STREAM},
            {VK_FORMAT_R32_UINT, offsetof(draw_record, tint), RECORD_STREAM},
            {VK_FORMAT_R32_UINT, offsetof(draw_record, flags), RECORD_STREAM},
        },
};

/* The command that draws a sighting, and which of its instances are that sighting's. */
typedef struct command_seat {
    uint32_t run, command;
    uint32_t first_instance, instance_count;
} command_seat;

/* Until the records are staged, a command's firstInstance is the record of its first sighting. */
typedef struct run_builder {
    render_frame *frame;
    const draw_filter *filter;
    sighting_list seen;
    command_seat *seats;
    index_table first_sightings; /* of each opaque mesh in each run */
    draw_runs runs;
} run_builder;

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
        .is_posed = thing->is_posed,
        .is_main = filter->is_main,
    };
}

static bool can_join(const draw_run *a, const draw_run *b)
{
    return a->page == b->page && a->is_posed == b->is_posed && a->materials == b->materials &&
           a->flags == b->flags && a->outline == b->outline && a->has_wireframe == b->has_wireframe;
}

/* To keep its order, what is translucent can only join the last run, and the last command of that. */
static scree_status find_run(run_builder *build, const sighting *seen, uint32_t *found)
{
    draw_runs *runs = &build->runs;
    draw_run wanted = run_for(seen, build->filter);
    uint32_t at = build->filter->is_translucent && runs->count > 0 ? runs->count - 1 : 0;

    while (at < runs->count && !can_join(&runs->items[at], &wanted))
        at++;

    *found = at;
    return at < runs->count ? SCREE_OK : LIST_PUSH(&build->frame->scratch, runs, wanted);
}

static bool draws_the_same(const VkDrawIndexedIndirectCommand *a, const VkDrawIndexedIndirectCommand *b)
{
    return a->firstIndex == b->firstIndex && a->indexCount == b->indexCount &&
           a->vertexOffset == b->vertexOffset;
}

/* The command of its run that a mesh can be an instance of, or else the number of the next one. */
static uint32_t find_command(run_builder *build, uint32_t sighted, const VkDrawIndexedIndirectCommand *wanted)
{
    uint32_t run = build->seats[sighted].run;
    const draw_commands *commands = &build->runs.items[run].commands;

    if (build->filter->is_translucent)
        return commands->count -
               (commands->count > 0 && draws_the_same(&commands->items[commands->count - 1], wanted));

    uint64_t hash = hash_with(hash_with(run, wanted->firstIndex), (uint32_t)wanted->vertexOffset);
    uint32_t *slot = table_first(&build->first_sightings, hash);

    for (; *slot != NO_INDEX; slot = table_next(&build->first_sightings, slot)) {
        const command_seat *first = &build->seats[*slot];

        if (first->run == run && draws_the_same(&commands->items[first->command], wanted))
            return first->command;
    }

    *slot = sighted;
    return commands->count;
}

static bool extends_last_command(draw_commands *commands, const VkDrawIndexedIndirectCommand *next)
{
    VkDrawIndexedIndirectCommand *last = commands->count > 0 ? &commands->items[commands->count - 1] : NULL;

    if (!last || last->firstInstance != next->firstInstance ||
        last->firstIndex + last->indexCount != next->firstIndex)
        return false;

    last->indexCount += next->indexCount;
    return true;
}

static scree_status seat_sighting(run_builder *build, uint32_t sighted)
{
    const sighting *seen = &build->seen.items[sighted];
    command_seat *seat = &build->seats[sighted];
    VkDrawIndexedIndirectCommand wanted = {.indexCount = 3 * seen->triangle_count,
                                           .firstIndex = 3 * seen->first_triangle,
                                           .vertexOffset = seen->thing->vertex_shift,
                                           .firstInstance = seen->record};

    TRY(find_run(build, seen, &seat->run));

    draw_commands *commands = &build->runs.items[seat->run].commands;

    if (extends_last_command(commands, &wanted))
        return SCREE_OK;

    seat->command = seen->thing->world ? commands->count : find_command(build, sighted, &wanted);

    if (seat->command == commands->count)
        TRY(LIST_PUSH(&build->frame->scratch, commands, wanted));

    seat->first_instance = commands->items[seat->command].instanceCount;
    seat->instance_count = seen->instance_count;
    commands->items[seat->command].instanceCount += seen->instance_count;
    return SCREE_OK;
}

/* A command's instances must have their records side by side, so each pass gets a copy of those it draws. */
static scree_status stage_records(run_builder *build)
{
    render_frame *frame = build->frame;
    uint32_t total = 0;
    gpu_span staged;

    for (draw_run *run = build->runs.items; run != LIST_END(&build->runs); run++) {
        for (uint32_t i = 0; i < run->commands.count; i++) {
            run->commands.items[i].firstInstance = total;
            total += run->commands.items[i].instanceCount;
        }
    }

    TRY(gpu_stage(frame->queue, (uint64_t)total * sizeof(draw_record), &staged, &frame->fault));

    for (uint32_t i = 0; i < build->seen.count; i++) {
        const sighting *seen = &build->seen.items[i];
        const command_seat *seat = &build->seats[i];
        draw_run *run = &build->runs.items[seat->run];
        const draw_record *from = &frame->draws->records.items[seen->record];
        draw_record *to = (draw_record *)staged.mapped + run->commands.items[seat->command].firstInstance;

        for (uint32_t j = 0; j < seat->instance_count; j++)
            to[seat->first_instance + j] = from[seen->instances ? seen->instances[j] : j];

        run->records = staged;
    }

    return SCREE_OK;
}

static scree_status make_runs(run_builder *build)
{
    arena *scratch = &build->frame->scratch;
    sighting_list *seen = &build->seen;

    TRY(cull_things(build->frame, build->filter, seen));

    if (seen->count == 0)
        return SCREE_OK;

    if (build->filter->is_translucent)
        TRY(sort_back_to_front(seen->items, seen->count, scratch));
    else if (!build->filter->views)
        TRY(sort_front_to_back(seen->items, seen->count, scratch));

    TRY_MEMORY(build->seats = ARENA_ZEROED(scratch, command_seat, seen->count));
    TRY(table_create(&build->first_sightings, build->frame->draws->things.count, scratch));

    for (uint32_t i = 0; i < seen->count; i++)
        TRY(seat_sighting(build, i));

    return stage_records(build);
}

draw_runs gather_draws(render_frame *frame, const draw_filter *filter)
{
    run_builder build = {.frame = frame, .filter = filter};

    return frame->fault.code == SCREE_OK && frame_check(frame, make_runs(&build)) ? build.runs
                                                                                  : (draw_runs){0};
}

/* These two return the number of calls. */

static uint32_t draw_one_by_one(VkCommandBuffer commands, const draw_run *run)
{
    for (uint32_t i = 0; i < run->commands.count; i++) {
        const VkDrawIndexedIndirectCommand *draw = &run->commands.items[i];

        vkCmdDrawIndexed(commands, draw->indexCount, draw->instanceCount, draw->firstIndex,
                         draw->vertexOffset, draw->firstInstance);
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
    VkBuffer vertices =
        run->is_posed ? frame->draws->posed_vertices : run->page->buffers[STORE_VERTICES].handle;
    bool is_indirect =
        features->multiDrawIndirect && features->drawIndirectFirstInstance && run->commands.count > 1;

    vkCmdBindVertexBuffers(commands, VERTEX_STREAM, 2, (VkBuffer[]){vertices, run->records.buffer},
                           (VkDeviceSize[]){0, run->records.offset});
    vkCmdBindIndexBuffer(commands, run->page->buffers[STORE_TRIANGLES].handle, 0, VK_INDEX_TYPE_UINT32);

    uint32_t call_count =
        is_indirect ? draw_indirectly(frame, commands, run) : draw_one_by_one(commands, run);

    frame->counts.draw_calls += call_count;

    if (run->is_main)
        frame->counts.world_draw_calls += call_count;

    for (uint32_t i = 0; run->is_main && i < run->commands.count; i++)
        frame->counts.triangles +=
            (uint64_t)run->commands.items[i].instanceCount * (run->commands.items[i].indexCount / 3);
}
