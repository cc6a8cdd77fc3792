/* Pockets of ore in the presets' rock. */

#ifndef TERRAIN_FIELD_ORE_H
#define TERRAIN_FIELD_ORE_H

#include "terrain/field/noise/stack.h"

static inline noise_layer add_ore_layer(noise_set *set)
{
    return noise_add_layer(set, &(layer_desc){.wavelength = 13, .amplitude = 1, .octaves = 1});
}

/* Sets the materials of all rows to rock, with ore where `depths`, which are negative, lie under `cover`. */
static inline void lay_bedrock(const sample_stack *stack, const noise_layer *ore, const float_lanes *depths,
                               float cover, int_lanes *materials)
{
    row_range rows = KERNEL(rows_between)(stack, depths, -INFINITY, -cover);
    float_lanes noise[STACK_ROWS];

    KERNEL(grid_noise)(stack, ore, rows, noise);

    for (uint32_t row = 0; row < stack->row_count; row++)
        materials[row] = ints_all(SCREE_GROUND_ROCK);

    for (uint32_t row = rows.first; row < rows.end; row++) {
        lane_mask is_ore = mask_and(floats_below(noise[row], ORE_BELOW), floats_below(depths[row], -cover));

        materials[row] = ints_select(is_ore, ints_all(SCREE_GROUND_ORE), materials[row]);
    }
}

#endif
