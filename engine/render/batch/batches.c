/* Following a world's feed. An update first notes all changes, and then uploads them in the order of the
   curve, each to the page of its neighbour. So chunks that lie side by side in the world do so in memory. */

#include "core/sort.h"
#include "render/batch/state.h"

#include <scree/map.h>

typedef struct waiting_chunk {
    curve_point place;
    uint32_t index;
} waiting_chunk;

static bool waits_before(const waiting_chunk *a, const waiting_chunk *b)
{
    return curve_precedes(&a->place, &b->place);
}

DEFINE_SORT(sort_waiting, waiting_chunk, waits_before)

static scree_status describe_world(world_batches *batches, const scree_world *world, scree_error *error)
{
    scree_world_info info;
    scree_map_info map;

    TRY(scree_world_get_info(world, &info, error));

    if (info.kind == SCREE_KIND_TERRAIN) {
        batches->flags = DRAW_IS_BLENDED;
        batches->packing.blending = BLEND_ALWAYS;
    }

    if (info.kind == SCREE_KIND_MAP) {
        TRY(scree_map_get_info(world, &map, error));
        batches->flags = DRAW_IS_FLAT;
        batches->packing.flat_uv_scale = map.uv_scale;
    }

    return SCREE_OK;
}

world_batches *draw_list_follow_world(render_frame *frame, scree_world *world, const material_set *materials,
                                      scree_error *error)
{
    world_batches *batches = HEAP_NEW(frame->memory, world_batches);

    if (!batches) {
        error_explain(error, SCREE_OUT_OF_MEMORY);
        return NULL;
    }

    *batches = (world_batches){
        .draws = frame->draws,
        .next = frame->draws->first_world,
        .feed = scree_feed_create(world, error),
        .packing = {.materials = materials, .adds_origin = true},
        .grouping = {.memory = frame->memory},
    };

    frame->draws->first_world = batches;

    if (!batches->feed || describe_world(batches, world, error) != SCREE_OK) {
        world_batches_destroy(batches);
        return NULL;
    }

    return batches;
}

static void empty_chunk(world_batches *batches, batched_chunk *chunk)
{
    retire_mesh(&batches->draws->geometry, &chunk->resident);
    scree_mesh_release(chunk->mesh);
    chunk->mesh = NULL;
}

void world_batches_destroy(world_batches *batches)
{
    if (!batches)
        return;

    world_batches **link = &batches->draws->first_world;

    while (*link != batches)
        link = &(*link)->next;

    *link = batches->next;

    for (uint32_t i = 0; i < batches->grouping.chunk_capacity; i++)
        empty_chunk(batches, &batches->grouping.chunks[i]);

    grouping_destroy(&batches->grouping);
    scree_mesh_release(batches->held.mesh);
    scree_feed_destroy(batches->feed);
    heap_free(batches->waiting);
    heap_free(batches);
}

static scree_status make_room_for(world_batches *batches, uint32_t index)
{
    chunk_grouping *grouping = &batches->grouping;
    uint32_t capacity = index + index / 2 + BATCH_CHUNKS;

    if (index < grouping->chunk_capacity)
        return SCREE_OK;

    uint32_t *waiting =
        heap_enlarge(grouping->memory, batches->waiting, batches->waiting_count, capacity, sizeof(uint32_t));
    TRY_MEMORY(waiting);
    batches->waiting = waiting;

    batched_chunk *chunks = heap_enlarge(grouping->memory, grouping->chunks, grouping->chunk_capacity,
                                         capacity, sizeof(batched_chunk));
    TRY_MEMORY(chunks);
    grouping->chunks = chunks;

    grouping->chunk_capacity = capacity;
    return SCREE_OK;
}

/* Takes over the reference to the change's mesh, unless it fails. */
static scree_status note_change(world_batches *batches, const scree_change *change)
{
    uint32_t index = (uint32_t)change->chunk;
    TRY(make_room_for(batches, index));

    batched_chunk *chunk = &batches->grouping.chunks[index];

    if (change->kind == SCREE_CHUNK_REMOVED) {
        grouping_remove(&batches->grouping, index);
        empty_chunk(batches, chunk);
        return SCREE_OK;
    }

    scree_mesh_release(chunk->mesh);
    chunk->mesh = change->mesh;
    chunk->cell = change->bounds;

    if (!chunk->is_waiting)
        batches->waiting[batches->waiting_count++] = index;

    chunk->is_waiting = true;
    return SCREE_OK;
}

static bool hold_next_change(world_batches *batches)
{
    if (!scree_feed_next(batches->feed, &batches->held))
        return false;

    scree_mesh_retain(batches->held.mesh);
    return true;
}

static scree_status read_feed(world_batches *batches)
{
    while (batches->held.chunk != 0 || hold_next_change(batches)) {
        TRY(note_change(batches, &batches->held));
        batches->held = (scree_change){0};
    }

    return SCREE_OK;
}

scree_status upload_chunk(world_batches *batches, uint32_t index, scree_error *error)
{
    draw_list *draws = batches->draws;
    batched_chunk *chunk = &batches->grouping.chunks[index];
    curve_point place = grouping_place(&batches->grouping, chunk->cell);
    resident_mesh old = chunk->resident;

    TRY(grouping_reserve(&batches->grouping));
    TRY(pack_mesh(&draws->geometry, chunk->mesh, &batches->packing,
                  grouping_page_near(&batches->grouping, &place), &draws->scratch, &chunk->resident, error));

    retire_mesh(&draws->geometry, &old);
    grouping_put(&batches->grouping, index, &place);
    return SCREE_OK;
}

/* Backwards, since they are taken from the end. */
static scree_status order_waiting(world_batches *batches, arena *scratch)
{
    uint32_t count = batches->waiting_count;
    waiting_chunk *ordered = ARENA_ARRAY(scratch, waiting_chunk, count);
    TRY_MEMORY(ordered);

    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = batches->waiting[i];

        ordered[i] =
            (waiting_chunk){grouping_place(&batches->grouping, batches->grouping.chunks[index].cell), index};
    }

    TRY(sort_waiting(ordered, count, scratch));

    for (uint32_t i = 0; i < count; i++)
        batches->waiting[count - 1 - i] = ordered[i].index;

    return SCREE_OK;
}

static scree_status take_changes(world_batches *batches, scree_error *error)
{
    TRY(read_feed(batches));
    TRY(order_waiting(batches, &batches->draws->scratch));

    for (; batches->waiting_count > 0; batches->waiting_count--) {
        uint32_t index = batches->waiting[batches->waiting_count - 1];

        if (batches->grouping.chunks[index].mesh)
            TRY(upload_chunk(batches, index, error));

        batches->grouping.chunks[index].is_waiting = false;
    }

    return SCREE_OK;
}

scree_status world_batches_update(world_batches *batches, scree_error *error)
{
    TRY(REQUIRE(error, batches));

    if (batches->draws->frame->is_open)
        return FAIL(error, SCREE_BAD_STATE,
                    "batches cannot be updated between renderer_begin and renderer_end");

    scree_status status = take_changes(batches, error);

    arena_reset(&batches->draws->scratch);
    return error_explain(error, status);
}

static bool cell_holds(scree_box cell, vec3 point, bool is_flat)
{
    return cell.min.x <= point.x && point.x <= cell.max.x && cell.min.y <= point.y && point.y <= cell.max.y &&
           (is_flat || (cell.min.z <= point.z && point.z <= cell.max.z));
}

/* A level's cells overlap, and then the smallest counts. */
uint32_t world_batches_find(const world_batches *batches, scree_vec3 point)
{
    if (!batches)
        return 0;

    const chunk_grouping *grouping = &batches->grouping;
    double smallest = INFINITY;
    uint32_t number = 0;

    for (uint32_t i = 0; i < grouping->chunk_capacity; i++) {
        const batched_chunk *chunk = &grouping->chunks[i];

        if (!chunk->batch || !cell_holds(chunk->cell, point, batches->flags & DRAW_IS_FLAT))
            continue;

        double size = taxicab_norm(box_size(chunk->cell));

        if (size < smallest) {
            smallest = size;
            number = chunk->batch->number;
        }
    }

    return number;
}
