/* Lengths count in cells here, so a terrain feels the same whatever its units. */

#include "sandbox/terrain/tract.h"

#include "core/context.h"
#include "core/error.h"

#define GRAVITY 20.0 /* twice the real one, or rocks as large as houses seem to float */
#define DEEPEST_FALL 400.0
#define DETAIL_CELLS 96.0

/* A terrain that is up to this wide has full detail throughout, from where it is first seen. */
#define SMALL_CELLS 400.0

/* Along a side of what is exported, unless the terrain has fewer than the second in all. */
#define EXPORTED_SIDE 384
#define MOST_EXPORTED_CELLS 0x1p31

/* A frame that takes longer gains nothing from meshing beside it, and has time for several updates. */
#define SLOW_FRAME (1.0 / 25)

enum {
    UPDATES_OF_A_SLOW_FRAME = 6,
    UPDATES_AT_THE_START = 200,
};

typedef struct ground_look {
    const char *name;
    uint32_t saved_color; /* which the presets give it, and by which it is known in a save */
    material_desc desc;
} ground_look;

static const ground_look ground_looks[] = {
    [SCREE_GROUND_ROCK] = {"rock",
                           0x86817AFF,
                           {.color = 0x8A857EFF, .pattern = PATTERN_ROCK, .repeats = 0.09375F}},
    [SCREE_GROUND_ORE] =
        {"ore",
         0xC8923CFF,
         {.color = 0xC8923CFF, .gloss = 0.5F, .metallic = 0.4F, .pattern = PATTERN_ORE, .repeats = 0.125F}},
    [SCREE_GROUND_SOIL] = {"soil",
                           0x7A5638FF,
                           {.color = 0x7A5638FF, .pattern = PATTERN_SOIL, .repeats = 0.125F}},
    [SCREE_GROUND_GRASS] = {"grass",
                            0x5E9140FF,
                            {.color = 0x64893AFF, .pattern = PATTERN_GRASS, .repeats = 0.125F}},
    [SCREE_GROUND_SAND] = {"sand",
                           0xD9C58CFF,
                           {.color = 0xD9BE85FF, .pattern = PATTERN_SAND, .repeats = 0.125F}},
    [SCREE_GROUND_SNOW] = {"snow",
                           0xF2F5F8FF,
                           {.color = 0xF2F5F8FF, .gloss = 0.3F, .pattern = PATTERN_SNOW, .repeats = 0.0625F}},
    [SANDSTONE] = {"sandstone",
                   0xB87850FF,
                   {.color = 0xB87850FF, .pattern = PATTERN_ROCK, .repeats = 0.125F}},
};

uint32_t tract_material(const tract *land, uint32_t index, const char **name)
{
    const ground_look *look = &ground_looks[index % COUNT_OF(ground_looks)];
    scree_material own = {0};

    scree_world_get_material(land->source.world, index, &own, NULL);

    bool is_ground = own.color == 0 || own.color == look->saved_color;

    *name = is_ground ? look->name : NULL;
    return is_ground ? look->desc.color : own.color;
}

scree_status tract_color_material(tract *land, uint32_t index, scree_error *error)
{
    scree_material own;

    TRY(scree_world_get_material(land->source.world, index, &own, error));

    if (own.color != 0)
        return SCREE_OK;

    own.color = ground_looks[index % COUNT_OF(ground_looks)].saved_color;
    return scree_world_set_material(land->source.world, index, &own, error);
}

static scree_status make_materials(tract *land, renderer *painter, scree_error *error)
{
    material_desc descs[SCREE_MAX_MATERIALS];
    scree_world_info info;

    TRY(scree_world_get_info(land->source.world, &info, error));
    land->material_count = info.material_count > SANDSTONE ? info.material_count : SANDSTONE + 1;

    for (uint32_t i = 0; i < land->material_count; i++) {
        const char *name;
        uint32_t color = tract_material(land, i, &name);

        descs[i] =
            name ? ground_looks[i % COUNT_OF(ground_looks)].desc : (material_desc){.color = color | 0xFF};
        descs[i].repeats /= (float)land->source.cell;
        descs[i].is_triplanar = true;
    }

    land->materials = material_set_create(painter, descs, land->material_count, error);
    return land->materials ? SCREE_OK : error->code;
}

static scree_status place_viewer(tract *land, vec3 eye, scree_error *error)
{
    const terrain_source *source = &land->source;
    double small_span = lesser(source->span, SMALL_CELLS * source->cell);
    scree_viewer camera = {eye, tract_reach(land, eye),
                           greater(DETAIL_CELLS * source->cell, 1.5 * small_span)};

    land->last_eye = eye;
    return scree_terrain_set_viewer(source->world, 0, &camera, error);
}

static scree_status load_chunks(tract *land, uint32_t most_updates, scree_error *error)
{
    scree_terrain_info info = {0};

    for (uint32_t i = 0; i < most_updates && !info.is_settled; i++) {
        TRY(scree_world_update(land->source.world, error));
        TRY(scree_terrain_get_info(land->source.world, &info, error));
    }

    return SCREE_OK;
}

scree_status tract_open(tract *land, const stage *shared, const terrain_source *source, scree_error *error)
{
    *land = (tract){.source = *source};
    TRY(make_materials(land, shared->painter, error));
    TRY(place_viewer(land, source->camera.at, error));
    TRY(load_chunks(land, UPDATES_AT_THE_START, error));

    land->batches = world_batches_create(shared->painter, source->world, land->materials, error);
    land->streamer = background_update_create(shared->context, source->world, error);
    TRY(error->code);

    return debris_start(&land->loose, shared->context, source->world,
                        source->is_round ? 0 : GRAVITY * source->cell, error);
}

void tract_close(tract *land)
{
    background_update_destroy(land->streamer);
    history_free(&land->steps);
    debris_stop(&land->loose);
    world_batches_destroy(land->batches);
    material_set_destroy(land->materials);
    scree_world_destroy(land->source.world);
    *land = (tract){0};
}

double tract_reach(const tract *land, vec3 eye)
{
    const terrain_source *source = &land->source;
    double reach = source->sight;

    /* A bounded terrain stays in sight from however far away. */
    if (source->span > 0)
        reach += length_of(minus(eye, source->camera.at));

    return lesser(reach, SCREE_MAX_VIEW_CELLS * source->cell);
}

/* A simulation's gravity has one direction, so that of a round terrain is dealt out here. */
static scree_status pull_to_center(tract *land, double seconds, scree_error *error)
{
    simulation *sim = land->loose.sim;

    for (body_id id = 0; (id = simulation_next_body(sim, id)) != 0;) {
        body_info body;

        if (body_get_info(sim, id, &body) && body.mass > 0 && body.is_awake)
            TRY(body_add_impulse(sim, id, scaled(unit(body.center), -GRAVITY * body.mass * seconds), NULL,
                                 error));
    }

    return SCREE_OK;
}

scree_status tract_catch_up(tract *land, scree_error *error)
{
    if (!land->is_streaming)
        return SCREE_OK;

    background_update_halt(land->streamer);
    land->is_streaming = false;
    return scree_world_commit(land->source.world, error);
}

/* One split of a chunk meshes a dozen or more, which a frame in flight would show as a jolt. */
static scree_status stream_chunks(tract *land, scree_error *error)
{
    land->is_streaming = true;

    if (!background_update_poll(land->streamer))
        return SCREE_OK;

    TRY(tract_catch_up(land, error));
    TRY(world_batches_update(land->batches, error));
    background_update_poll(land->streamer);
    land->is_streaming = true;
    return SCREE_OK;
}

scree_status tract_update(tract *land, vec3 eye, bool may_stream, scene_frame *frame, scree_error *error)
{
    const terrain_source *source = &land->source;
    bool is_flying = taxicab_norm(minus(eye, land->last_eye)) > 0, is_slow = frame->seconds > SLOW_FRAME;

    TRY(place_viewer(land, eye, error));

    if (may_stream && is_flying && !is_slow && simulation_get_info(land->loose.sim).awake_count == 0)
        return stream_chunks(land, error);

    TRY(tract_catch_up(land, error));
    TRY(debris_update_world(&land->loose, frame, error));
    TRY(load_chunks(land, is_slow ? UPDATES_OF_A_SLOW_FRAME : 0, error));
    TRY(world_batches_update(land->batches, error));

    if (source->is_round)
        TRY(pull_to_center(land, frame->seconds, error));

    land->loose.lowest = lesser(eye.y, source->camera.at.y - 2 * source->span) - DEEPEST_FALL * source->cell;
    return debris_advance(&land->loose, frame, error);
}

/* Zero, which keeps the terrain's own bounds, if all of it is to be exported. */
static scree_terrain_desc exported_region(const scree_terrain_info *info, vec3 eye)
{
    scree_terrain_desc region = {0};
    double cells = 1;

    for (int axis = 0; axis < 3; axis++)
        cells *= (double)info->max[axis] - info->min[axis];

    if (info->is_bounded && cells <= MOST_EXPORTED_CELLS)
        return region;

    for (int axis = 0; axis < 3; axis++) {
        double low = info->is_bounded ? info->min[axis] : -SCREE_TERRAIN_LIMIT;
        double high = info->is_bounded ? info->max[axis] : SCREE_TERRAIN_LIMIT;
        double start = component(eye, axis) / info->cell_size - EXPORTED_SIDE / 2.0;

        region.min[axis] = (int32_t)greater(low, lesser(start, high - EXPORTED_SIDE));
        region.max[axis] = (int32_t)lesser(high, region.min[axis] + EXPORTED_SIDE);
    }

    return region;
}

/* Without viewers or a budget, so that one update meshes all of it. */
static scree_world *copy_region(const scree_world *world, scree_context *context, vec3 eye,
                                scree_error *error)
{
    scree_terrain_info info;

    if (scree_terrain_get_info(world, &info, error) != SCREE_OK)
        return NULL;

    scree_terrain_desc region = exported_region(&info, eye);
    size_t size = scree_world_save(world, NULL, 0, error);
    void *save = heap_allocate(context->memory, size, 1);
    scree_world *copy = NULL;

    if (!save)
        error_explain(error, SCREE_OUT_OF_MEMORY);
    else if (scree_world_save(world, save, size, error) > 0)
        copy = scree_terrain_load(context, save, size, &region, error);

    heap_free(save);
    return copy;
}

scree_status tract_write(tract *land, scree_context *context, vec3 eye, const char *path, scree_error *error)
{
    scree_world_write_desc desc = {.frame = &land->source.frame};

    TRY(tract_catch_up(land, error));

    if (scree_path_get_format(path, NULL) == SCREE_FORMAT_SAVE)
        return scree_world_write(context, land->source.world, path, &desc, NULL, error);

    scree_world *copy = copy_region(land->source.world, context, eye, error);
    scree_status status = copy ? scree_world_update(copy, error) : error->code;

    if (status == SCREE_OK)
        status = scree_world_write(context, copy, path, &desc, NULL, error);

    scree_world_destroy(copy);
    return status;
}
