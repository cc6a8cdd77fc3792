/* Dispatching the fields' shaders. */

#include "gpu/terrain/field/fields.h"

#include "gpu/compute/commands.h"

/* The most rows of a column that one invocation walks: a chunk's 35, in strips of four. */
#define SLAB_ROWS 36

extern const gpu_shader hills_comp, planet_comp, asteroid_comp, formula_comp;

static const gpu_shader *const shaders_by_kind[RECIPE_KIND_COUNT] = {
    [RECIPE_HILLS] = &hills_comp,
    [RECIPE_PLANET] = &planet_comp,
    [RECIPE_ASTEROID] = &asteroid_comp,
    [RECIPE_FORMULA] = &formula_comp,
};

/* The push constants of columns.glsl. */
typedef struct field_plan {
    cell_box bounds;
    uint32_t block_count, slabs_per_block, groups_per_slab;
    uint32_t slab_rows;
} field_plan;

bool gpu_can_sample_fields(const gpu_device *device)
{
    VkPhysicalDeviceFloatControlsProperties controls = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FLOAT_CONTROLS_PROPERTIES};
    VkPhysicalDeviceProperties2 properties = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                              .pNext = &controls};

    vkGetPhysicalDeviceProperties2(device->physical, &properties);
    return controls.shaderRoundingModeRTEFloat32;
}

/* Every block gets as many groups as the largest needs. Those that are left over return at once. */
static field_plan plan_dispatch(const field_dispatch *dispatch)
{
    uint32_t columns = 0, rows = 0;

    for (uint32_t i = 0; i < dispatch->block_count; i++) {
        const uint32_t *size = dispatch->blocks[i].size;

        columns = size[0] * size[2] > columns ? size[0] * size[2] : columns;
        rows = size[1] > rows ? size[1] : rows;
    }

    return (field_plan){.bounds = dispatch->bounds,
                        .block_count = dispatch->block_count,
                        .slabs_per_block = (rows + SLAB_ROWS - 1) / SLAB_ROWS,
                        .groups_per_slab = compute_groups_for(columns),
                        .slab_rows = SLAB_ROWS};
}

void gpu_sample_fields(compute_job *job, const field_dispatch *dispatch)
{
    field_plan plan = plan_dispatch(dispatch);
    compute_buffer recipe, blocks;

    if (compute_upload(job, dispatch->recipe, sizeof(field_recipe), &recipe) != SCREE_OK ||
        compute_upload(job, dispatch->blocks, plan.block_count * sizeof(field_block), &blocks) != SCREE_OK)
        return;

    compute_dispatch(
        job, &(compute_call){.shader = shaders_by_kind[dispatch->recipe->kind],
                             .buffers = {&recipe, &blocks, dispatch->samples},
                             .push = &plan,
                             .push_size = sizeof plan,
                             .groups = plan.block_count * plan.slabs_per_block * plan.groups_per_slab});
}
