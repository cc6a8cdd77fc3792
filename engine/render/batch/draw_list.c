/* Collecting a frame's worlds and meshes. */

#include "render/batch/draw_list.h"

#include "core/index_table.h"
#include "mesh/mesh.h"
#include "render/batch/placing.h"
#include "render/batch/upkeep.h"

#include <float.h>

/* With its triangles, 28 MiB. */
enum {
    PAGE_VERTICES = 1 << 19
};

static const uint32_t lit_batch_tint = 0xFFE1322C;

draw_list *draw_list_create(render_frame *frame, scree_error *error)
{
    draw_list *draws = HEAP_NEW(frame->memory, draw_list);

    if (!draws) {
        error_explain(error, SCREE_OUT_OF_MEMORY);
        return NULL;
    }

    draws->frame = frame;
    draws->scratch = (arena){.memory = frame->memory};
    draws->meshes = (mesh_cache){.geometry = &draws->geometry, .memory = {.memory = frame->memory}};

    if (error_explain(error, geometry_pool_open(&draws->geometry, frame->queue, PAGE_VERTICES, error)) !=
        SCREE_OK) {
        draw_list_destroy(draws);
        return NULL;
    }

    return draws;
}

void draw_list_destroy(draw_list *draws)
{
    if (!draws)
        return;

    mesh_cache_destroy(&draws->meshes);
    geometry_pool_close(&draws->geometry);
    arena_destroy(&draws->scratch);
    heap_free(draws);
}

void draw_list_begin(render_frame *frame)
{
    draw_list *draws = frame->draws;

    memset(&draws->things, 0, sizeof draws->things);
    memset(&draws->records, 0, sizeof draws->records);

    geometry_pool_tend(&draws->geometry);
    mesh_cache_sweep(&draws->meshes);
}

/* A thing that is to be drawn then needs its records, and a place in the list. */
static scree_status begin_thing(draw_list *draws, drawn_thing *thing, const affine *to_world, bool *is_drawn)
{
    bool is_flattened;

    if (!frame_uses(draws->frame, TECHNIQUE_CLOAK))
        thing->style.cloak = 0;

    thing->style.parent = NULL;
    thing->record = draws->records.count;
    TRY(place_thing(draws->frame, thing, to_world, &is_flattened));

    *is_drawn = !is_flattened && (thing->world || thing->mesh.page);
    return SCREE_OK;
}

static scree_status add_thing(draw_list *draws, const drawn_thing *thing)
{
    arena *scratch = &draws->frame->scratch;

    TRY(LIST_PUSH(scratch, &draws->records, record_of_thing(thing)));
    return LIST_PUSH(scratch, &draws->things, *thing);
}

/* A hue for each doubling of the cell's size, lighter or darker by its place. */
static uint32_t chunk_tint(const batched_chunk *chunk)
{
    static const uint32_t hues[] = {0xF2594B, 0xF29E38, 0xE8DC4A, 0x62CC5A, 0x3FC9C4, 0x4C86F2, 0xA565E8};
    const uint32_t opacity = 0xA0, least_light = 150;
    uint64_t hash = 0;
    int level;

    (void)frexp(largest_magnitude(box_size(chunk->cell)), &level);

    for (int axis = 0; axis < 3; axis++)
        hash = hash_with(hash_with(hash, (uint32_t)chunk->place.steps[axis]),
                         (uint32_t)(chunk->place.steps[axis] >> 32));

    uint32_t hue = hues[(uint32_t)(level - DBL_MIN_EXP) % (sizeof hues / sizeof hues[0])];
    uint32_t light = least_light + (uint32_t)(hash >> 40) % (256 - least_light);
    uint32_t red_and_blue = (hue & 0xFF00FF) * light & 0xFF00FF00,
             green = (hue & 0x00FF00) * light & 0x00FF0000;

    return red_and_blue | green | opacity;
}

static scree_status add_world(draw_list *draws, const world_batches *batches, const draw_style *style)
{
    const chunk_grouping *grouping = &batches->grouping;
    uint32_t shown_count = style->shows_chunks ? grouping->chunk_capacity : 0;
    drawn_thing thing = {
        .world = batches, .materials = batches->packing.materials, .style = *style, .flags = batches->flags};
    affine to_world = affine_of_style(style);
    bool is_drawn;

    if (batches->draws != draws)
        return FAIL(&draws->frame->fault, SCREE_INVALID_ARGUMENT,
                    "draw_world was given another renderer's batches");

    TRY(begin_thing(draws, &thing, &to_world, &is_drawn));

    if (!is_drawn)
        return SCREE_OK;

    TRY(LIST_RESERVE(&draws->frame->scratch, &draws->records, (uint64_t)FIRST_CHUNK_RECORD + shown_count));
    TRY(add_thing(draws, &thing));

    draw_record *records = &draws->records.items[thing.record];

    records[LIT_BATCH_RECORD] = records[0];
    records[LIT_BATCH_RECORD].tint = lit_batch_tint;

    for (uint32_t i = 0; i < shown_count; i++) {
        records[FIRST_CHUNK_RECORD + i] = records[0];
        records[FIRST_CHUNK_RECORD + i].tint = chunk_tint(&grouping->chunks[i]);
    }

    draws->records.count = thing.record + FIRST_CHUNK_RECORD + shown_count;
    return SCREE_OK;
}

void draw_list_add_world(render_frame *frame, const world_batches *batches, const draw_style *style)
{
    frame_check(frame, add_world(frame->draws, batches, style));
}

static scree_status fetch_mesh(draw_list *draws, scree_mesh *mesh, drawn_thing *thing)
{
    TRY(mesh_cache_fetch(&draws->meshes, mesh, thing->materials, &draws->scratch, &thing->mesh,
                         &draws->frame->fault));
    thing->flags = (mesh->normals ? 0 : DRAW_LACKS_NORMALS) | (thing->mesh.is_blended ? DRAW_IS_BLENDED : 0);

    /* Projected textures then run on across the pieces of one body, and stay as they were before it broke. */
    thing->texture_origin = mesh->origin;
    return SCREE_OK;
}

static scree_status add_mesh(draw_list *draws, scree_mesh *mesh, const material_set *materials,
                             const draw_style *style)
{
    drawn_thing thing = {.materials = materials, .style = *style};
    affine to_world = affine_of_style(style);
    bool is_drawn;

    TRY(fetch_mesh(draws, mesh, &thing));
    TRY(begin_thing(draws, &thing, &to_world, &is_drawn));
    return is_drawn ? add_thing(draws, &thing) : SCREE_OK;
}

void draw_list_add_mesh(render_frame *frame, scree_mesh *mesh, const material_set *materials,
                        const draw_style *style)
{
    frame_check(frame, add_mesh(frame->draws, mesh, materials, style));
}

static scree_status add_instances(draw_list *draws, scree_mesh *mesh, const material_set *materials,
                                  const mesh_instance *instances, uint32_t count, const draw_style *style)
{
    drawn_thing thing = {.materials = materials, .style = *style};
    affine to_world = affine_of_style(style);
    bool is_drawn;

    TRY(fetch_mesh(draws, mesh, &thing));
    TRY(begin_thing(draws, &thing, &to_world, &is_drawn));

    if (is_drawn)
        TRY(place_instances(draws, &thing, instances, count));

    return thing.instance_count > 0 ? LIST_PUSH(&draws->frame->scratch, &draws->things, thing) : SCREE_OK;
}

void draw_list_add_instances(render_frame *frame, scree_mesh *mesh, const material_set *materials,
                             const mesh_instance *instances, uint32_t count, const draw_style *style)
{
    frame_check(frame, add_instances(frame->draws, mesh, materials, instances, count, style));
}

scree_status draw_list_add_posed(render_frame *frame, const posed_mesh *posed, const draw_style *style,
                                 gpu_binding *at_rest)
{
    drawn_thing thing = {.materials = posed->materials, .style = *style};
    bool is_drawn;

    TRY(fetch_mesh(frame->draws, posed->mesh, &thing));
    TRY(begin_thing(frame->draws, &thing, &posed->to_world, &is_drawn));

    if (is_drawn && at_rest) {
        thing.is_posed = true;
        thing.vertex_shift = (int32_t)((int64_t)posed->first_vertex - (int64_t)thing.mesh.vertices.offset);
        thing.mesh.bounds = posed->bounds;
        *at_rest = (gpu_binding){.buffer = thing.mesh.page->buffers[STORE_VERTICES].handle,
                                 .offset = thing.mesh.vertices.offset * sizeof(packed_vertex),
                                 .size = thing.mesh.vertices.size * sizeof(packed_vertex)};
    }

    return is_drawn ? add_thing(frame->draws, &thing) : SCREE_OK;
}

void draw_list_use_posed_vertices(render_frame *frame, VkBuffer vertices)
{
    frame->draws->posed_vertices = vertices;
}

void draw_list_close(render_frame *frame)
{
    draw_list *draws = frame->draws;

    frame_check(frame, keep_up_worlds(draws, &frame->fault));
    frame_check(frame, find_cloaked_things(frame));
}
