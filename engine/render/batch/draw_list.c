/* Collecting a frame's worlds and meshes, and the records that place them. The camera is taken into each
   one's own space in doubles, so its vertices are only turned and scaled once they are small. */

#include "render/batch/draw_list.h"

#include "core/index_table.h"
#include "mesh/mesh.h"
#include "render/batch/pool/vertices.h"
#include "render/batch/state.h"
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
    draws->staged_records = (gpu_binding){0};

    geometry_pool_tend(&draws->geometry);
    mesh_cache_sweep(&draws->meshes);
}

/* Makes the rotation of length 1, and gives where it takes the axes. */
static void turn_axes(float rotation[4], vec3 axes[3])
{
    vec3 v = {rotation[0], rotation[1], rotation[2]};
    double w = rotation[3], length = sqrt(dot(v, v) + w * w);

    v = length > 0 ? scaled(v, 1 / length) : v;
    w = length > 0 ? w / length : 1;
    memcpy(rotation, (float[]){(float)v.x, (float)v.y, (float)v.z, (float)w}, 4 * sizeof(float));

    for (int i = 0; i < 3; i++) {
        vec3 axis = {i == 0, i == 1, i == 2};

        axes[i] = plus(axis, scaled(cross(v, plus(cross(v, axis), scaled(axis, w))), 2));
    }
}

static draw_record place_thing(drawn_thing *thing, vec3 camera, vec3 texture_origin)
{
    draw_record record = {.tint = thing->style.tint, .flags = thing->flags};

    record.flags |= (uint32_t)ceilf(thing->style.cloak * UINT16_MAX) << DRAW_CLOAK_SHIFT;

    memcpy(record.rotation, thing->style.rotation, sizeof record.rotation);
    turn_axes(record.rotation, thing->axes);

    thing->scale = thing->style.scale != 0 ? thing->style.scale : 1;
    record.scale = (float)thing->scale;

    vec3 offset = scaled(minus(camera, thing->style.at), 1 / thing->scale);

    thing->anchor =
        (vec3){dot(offset, thing->axes[0]), dot(offset, thing->axes[1]), dot(offset, thing->axes[2])};

    for (int axis = 0; axis < 3; axis++) {
        double coordinate = component(thing->anchor, axis);

        record.anchor_high[axis] = (float)coordinate;
        record.anchor_low[axis] = (float)(coordinate - record.anchor_high[axis]);
        record.wrapped_anchor[axis] =
            (float)wrap_texture_coordinate(coordinate + component(texture_origin, axis));
    }

    return record;
}

static scree_status add_thing(draw_list *draws, drawn_thing *thing, vec3 texture_origin)
{
    arena *scratch = &draws->frame->scratch;

    if (!frame_uses(draws->frame, TECHNIQUE_CLOAK))
        thing->style.cloak = 0;

    thing->record = draws->records.count;
    TRY(LIST_PUSH(scratch, &draws->records, place_thing(thing, draws->frame->camera.at, texture_origin)));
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

    if (batches->draws != draws)
        return FAIL(&draws->frame->fault, SCREE_INVALID_ARGUMENT,
                    "draw_world was given another renderer's batches");

    TRY(LIST_RESERVE(&draws->frame->scratch, &draws->records, (uint64_t)FIRST_CHUNK_RECORD + shown_count));
    TRY(add_thing(draws, &thing, (vec3){0}));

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

static scree_status add_mesh(draw_list *draws, scree_mesh *mesh, const material_set *materials,
                             const draw_style *style)
{
    drawn_thing thing = {.materials = materials, .style = *style};

    TRY(mesh_cache_fetch(&draws->meshes, mesh, materials, &draws->scratch, &thing.mesh,
                         &draws->frame->fault));
    thing.flags = (mesh->normals ? 0 : DRAW_LACKS_NORMALS) | (thing.mesh.is_blended ? DRAW_IS_BLENDED : 0);

    /* Projected textures then run on across the pieces of one body, and stay as they were before it broke. */
    return add_thing(draws, &thing, mesh->origin);
}

void draw_list_add_mesh(render_frame *frame, scree_mesh *mesh, const material_set *materials,
                        const draw_style *style)
{
    frame_check(frame, add_mesh(frame->draws, mesh, materials, style));
}

void draw_list_close(render_frame *frame)
{
    draw_list *draws = frame->draws;

    frame_check(frame, keep_up_worlds(draws, &frame->fault));

    if (draws->records.count > 0)
        draws->staged_records =
            frame_stage_copy(frame, draws->records.items, draws->records.count * sizeof(draw_record));
}
