/* The chunks are joined in the file's space, and each material keeps its number and its colour. */

#include "cli/fracture/terrain_model.h"

#include "cli/terrain/terrain_figures.h"

#include <math.h>

/* Rounded, so that every libm agrees. */
static float linear_channel(uint32_t color, int channel)
{
    double encoded = (color >> (24 - 8 * channel) & 0xFF) / 255.0;
    double linear = encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);

    return (float)(round(linear * 1e6) / 1e6);
}

static scree_status list_materials(breaking *work, uint32_t count)
{
    const uint32_t grey = 0xBCBCBCFF;
    scree_model_material *materials = ARENA_ARRAY(&work->scratch, scree_model_material, count);
    const scree_model_material **list = ARENA_ARRAY(&work->scratch, const scree_model_material *, count);

    TRY_MEMORY(materials);
    TRY_MEMORY(list);

    for (uint32_t i = 0; i < count; i++) {
        scree_material own;

        TRY(scree_world_get_material(work->run->world, i, &own, &work->run->error));
        materials[i] = (scree_model_material){.name = "", .color = {0, 0, 0, 1}, .roughness = 1};
        list[i] = &materials[i];

        for (int channel = 0; channel < 3; channel++)
            materials[i].color[channel] = linear_channel(own.color ? own.color : grey, channel);
    }

    work->model.materials = list;
    work->model.material_count = count;
    return SCREE_OK;
}

scree_status read_terrain_model(breaking *work)
{
    job *run = work->run;
    scree_world_info info;

    TRY(read_terrain_file(run, &work->options.terrain));
    TRY(mesh_terrain(run));
    TRY(scree_world_get_info(run->world, &info, &run->error));

    if (info.material_count >= SCREE_MAX_MATERIALS)
        return FAIL(&run->error, SCREE_OUT_OF_RANGE,
                    "%s: the terrain has %u materials, but pieces can have only %d", run->file,
                    info.material_count, SCREE_MAX_MATERIALS - 1);

    TRY(join_chunks(run, 1));
    work->model.mesh = scree_mesh_retain(run->mesh);
    return error_explain(&run->error,
                         list_materials(work, info.material_count > 0 ? info.material_count : 1));
}
