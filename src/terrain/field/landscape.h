/* The presets for hills and a planet.

       elevation = region * REGION_RISE + hills + mountains + (step(scarp) - 1/2) * CLIFF_RISE
       mountains = step(region) * (peaks^2 * PEAK_RISE + peaks * crags)
       surface   = height - elevation * rise_scale + bulges * (a little, and more at cliffs)

   The layers of the elevation ignore y under hills, where more noise warps them, and are solid around a
   planet. Tunnels run where two further layers are both near zero, and narrow to nothing with depth. */

#ifndef TERRAIN_FIELD_LANDSCAPE_H
#define TERRAIN_FIELD_LANDSCAPE_H

#include "terrain/field/kind.h"
#include "terrain/field/noise.h"

/* In cells, at scale 1. */
#define REGION_RISE 70.0F
#define PEAK_RISE 250.0F
#define CLIFF_RISE 28.0F

#define MOUNTAIN_ONSET 2.3F /* mountains are full where the region, times this, reaches 1 */
#define CLIFF_ONSET 16.0F   /* likewise for the top of a cliff and the scarp */
#define CLIFF_FADE 0.04F    /* cliffs fade out in hollows: the hills, times this, add to their share */
#define CLIFF_SHARE 0.7F
#define BULGE_REACH 6.0F /* bulges fade out where the scarp, times this, is 1 from a cliff's middle */
#define LEAST_BULGE 0.07F
#define MOUNTAIN_BULGE 0.35F

/* In cells, at cave scale 1. */
#define TUNNEL_RADIUS 5.5F
#define TUNNEL_DEPTH 56.0F /* from here down they narrow */
#define TUNNEL_ROOF 7.0F   /* kept whole, except near cliffs */
#define TUNNEL_BLEND 5.0F  /* rounds the lips of their mouths, which would be wafer thin */

/* Slopes are steeper than the flat ground whose distance a height is. */
#define DISTANCE_PER_HEIGHT 0.85F

enum {
    LAND_REGION,
    LAND_HILLS,
    LAND_PEAKS, /* ridged, so 0 on a crest and growing downhill; likewise the crags */
    LAND_CRAGS,
    LAND_SCARP,
    LAND_LAYER_COUNT
};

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
