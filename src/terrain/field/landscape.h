/* The presets for hills and a planet.

       elevation = region * REGION_RISE + hills + mountains + (step(scarp) - 1/2) * CLIFF_RISE
       mountains = step(region) * (peaks^2 * PEAK_RISE + peaks * crags)
       surface   = height - elevation * rise_scale + bulges * (a little, and more at cliffs)

   The layers of the elevation ignore y under hills, where more noise warps them, and are solid around a
   planet. Tunnels run where two further layers are both near zero, and narrow to nothing with depth. */

#ifndef TERRAIN_FIELD_LANDSCAPE_H
#define TERRAIN_FIELD_LANDSCAPE_H

#include "terrain/field/kind.h"
#include "terrain/field/noise/noise.h"

typedef struct landscape_field {
    field base;
    uint64_t seed;
    double radius; /* 0 for hills */
    bool is_round;
    float scale, rise_scale, cave_scale; /* of the land's widths, of its elevation, and of tunnels */
    float per_radius;

    noise_set noise;
    noise_layer land[LAND_LAYER_COUNT];
    noise_layer warps[2]; /* along X and Z */
    noise_layer bulges, tunnels[2], ore;
} landscape_field;

typedef scree_status landscape_kernel(const landscape_field *source, sample_block *block, arena *scratch);
DECLARE_KERNELS(landscape_kernel, fill_landscape);

#endif
