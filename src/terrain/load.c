/* Loading a terrain, and checking all of it on the way. */

#include "terrain/edit/boxes.h"
#include "terrain/terrain.h"

typedef struct terrain_loader {
    save_reader reader;
    scree_terrain_desc desc;
    cell_box saved_bounds;
    terrain_world *terrain; /* needs destroying even on failure */
} terrain_loader;

static bool has_bounds(const scree_terrain_desc *desc)
{
    for (int axis = 0; axis < 3; axis++)
        if (desc->min[axis] != 0 || desc->max[axis] != 0)
            return true;

    return false;
}

/* They go into the descriptor, unless that has its own. */
static scree_status load_bounds(terrain_loader *loader)
{
    const int32_t limit = SCREE_TERRAIN_LIMIT;
    scree_terrain_desc saved = {0};
    cell_box *bounds = &loader->saved_bounds;

    for (int axis = 0; axis < 3; axis++) {
        saved.min[axis] = (int32_t)load_word(&loader->reader);
        saved.max[axis] = (int32_t)load_word(&loader->reader);
    }

    for (int axis = 0; axis < 3; axis++) {
        bounds->min[axis] = has_bounds(&saved) ? saved.min[axis] : -limit;
        bounds->max[axis] = has_bounds(&saved) ? saved.max[axis] : limit;

        if (bounds->min[axis] < -limit || bounds->min[axis] >= bounds->max[axis] || bounds->max[axis] > limit)
            return SCREE_BAD_DATA;
    }

    if (!has_bounds(&loader->desc)) {
        memcpy(loader->desc.min, saved.min, sizeof saved.min);
        memcpy(loader->desc.max, saved.max, sizeof saved.max);
    }

    return SCREE_OK;
}

static scree_status load_unedited(terrain_loader *loader, scree_context *context, scree_error *error)
{
    arena scratch = {.memory = context->memory};
    double cell_size = loader->desc.cell_size = load_double(&loader->reader);
    field *source = NULL;

    if (!(cell_size >= 0x1p-20 && cell_size <= 0x1p20))
        return SCREE_BAD_DATA;

    TRY(load_bounds(loader));

    scree_status status =
        field_load(context->memory, context->simd, &loader->reader, &loader->desc, &scratch, &source, error);

    arena_destroy(&scratch);
    TRY(status);

    /* All that it can still refuse is the caller's own bounds. */
    TRY(terrain_create(context, &loader->desc, source, &loader->terrain, error));
    return loader->terrain->ground.cell_size == cell_size ? SCREE_OK : SCREE_BAD_DATA;
}

static scree_status load_edits(terrain_loader *loader)
{
    terrain_world *terrain = loader->terrain;
    store_limits limits = {.allowed = cells_widened(loader->saved_bounds, -1),
                           .kept = cells_widened(terrain->ground.bounds, -1),
                           .material_count = terrain->world.settings.material_count};

    if (limits.material_count < field_material_count(terrain->field))
        return SCREE_BAD_DATA;

    /* A function may give any material, and an edit keeps that of a sample which it only moves. */
    if (loader->desc.function)
        limits.material_count = SCREE_MAX_MATERIALS;

    TRY(store_load(&terrain->ground.edits, terrain->world.memory, &loader->reader, &limits));
    return loader->reader.overrun || loader->reader.words_left > 0 ? SCREE_BAD_DATA : SCREE_OK;
}

scree_world *scree_terrain_load(scree_context *context, const void *save, size_t size,
                                const scree_terrain_desc *desc, scree_error *error)
{
    terrain_loader loader = {0};
    world_settings settings = {0};

    if (REQUIRE(error, context) != SCREE_OK ||
        load_begin_kind(save, size, SCREE_KIND_TERRAIN, "a terrain", &loader.reader, error) != SCREE_OK)
        return NULL;

    if (desc) {
        loader.desc =
            (scree_terrain_desc){.function = desc->function, .user = desc->user, .budget = desc->budget};
        memcpy(loader.desc.min, desc->min, sizeof desc->min);
        memcpy(loader.desc.max, desc->max, sizeof desc->max);
    }

    scree_status status = settings_load(&settings, context->memory, &loader.reader);

    if (status == SCREE_OK)
        status = load_unedited(&loader, context, error);

    if (status == SCREE_OK) {
        loader.terrain->world.settings = settings;
        status = load_edits(&loader);
    } else {
        settings_free(&settings);
    }

    if (error_explain(error, status) == SCREE_OK)
        return &loader.terrain->world;

    error_record(error, SCREE_BAD_DATA, NO_ELEMENT,
                 "the save's checksum matches, but it does not hold a sound terrain");
    scree_world_destroy(loader.terrain ? &loader.terrain->world : NULL);
    return NULL;
}
