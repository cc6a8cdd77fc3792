/* Each material keeps its number and its colour. */

#include "program/world_model.h"

#include "core/context.h"
#include "core/error.h"

#include <scree/feed.h>

#include <math.h>

scree_status list_world_chunks(scree_world *world, arena *scratch, chunk_meshes *meshes, scree_error *error)
{
    scree_feed *feed = scree_feed_create(world, error);
    scree_status status = feed ? SCREE_OK : error->code;

    for (scree_change change; status == SCREE_OK && scree_feed_next(feed, &change);)
        status = LIST_PUSH(scratch, meshes, change.mesh);

    scree_feed_destroy(feed);
    return error_explain(error, status);
}

scree_mesh *join_world_chunks(scree_context *context, scree_world *world, const scree_optimize_desc *desc,
                              scree_error *error)
{
    arena scratch = {.memory = context->memory};
    chunk_meshes meshes = {0};
    scree_mesh *joined = NULL;

    if (list_world_chunks(world, &scratch, &meshes, error) == SCREE_OK)
        joined = scree_mesh_optimize(context, meshes.items, meshes.count, desc, error);

    arena_destroy(&scratch);
    return joined;
}

/* Rounded, so that every libm agrees. */
static float linear_channel(uint32_t color, int channel)
{
    double encoded = (color >> (24 - 8 * channel) & 0xFF) / 255.0;
    double linear = encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);

    return (float)(round(linear * 1e6) / 1e6);
}

scree_model_material plain_model_material(const char *name, uint32_t color)
{
    uint32_t alpha = color & 0xFF;

    return (scree_model_material){.name = name,
                                  .color = {linear_channel(color, 0), linear_channel(color, 1),
                                            linear_channel(color, 2), (float)alpha / 255},
                                  .roughness = 1,
                                  .alpha_mode = alpha < 0xFF ? SCREE_ALPHA_BLEND : SCREE_ALPHA_OPAQUE};
}

scree_status take_world_materials(scree_model_data *model, const scree_world *world, const char *path,
                                  arena *memory, scree_error *error)
{
    const uint32_t grey = 0xBCBCBCFF;
    scree_world_info info;

    TRY(scree_world_get_info(world, &info, error));

    if (info.material_count >= SCREE_MAX_MATERIALS)
        return FAIL(error, SCREE_OUT_OF_RANGE,
                    "%s: the terrain has %u materials, but pieces can have only %d", path,
                    info.material_count, SCREE_MAX_MATERIALS - 1);

    uint32_t count = info.material_count > 0 ? info.material_count : 1;
    scree_model_material *materials = ARENA_ARRAY(memory, scree_model_material, count);
    const scree_model_material **list = ARENA_ARRAY(memory, const scree_model_material *, count);

    if (!materials || !list)
        return error_explain(error, SCREE_OUT_OF_MEMORY);

    for (uint32_t i = 0; i < count; i++) {
        scree_material own;

        TRY(scree_world_get_material(world, i, &own, error));
        materials[i] = plain_model_material("", (own.color ? own.color : grey) | 0xFF);
        list[i] = &materials[i];
    }

    model->materials = list;
    model->material_count = count;
    return SCREE_OK;
}
