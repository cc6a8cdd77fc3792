/* The asteroid preset: a few ellipsoids that run together, under lumps of noise and craters. */

#ifndef TERRAIN_FIELD_ASTEROID_H
#define TERRAIN_FIELD_ASTEROID_H

#include "terrain/field/kind.h"
#include "terrain/field/noise/noise.h"

typedef struct asteroid_field {
    field base;
    uint64_t seed;
    double radius;
    float per_radius;

    asteroid_lobe lobes[LOBE_COUNT];
    crater craters[CRATER_COUNT];
    noise_set noise;
    noise_layer lumps, ridges, ore; /* the first two in radii */
} asteroid_field;

typedef scree_status asteroid_kernel(const asteroid_field *source, sample_block *block, arena *scratch);
DECLARE_KERNELS(asteroid_kernel, fill_asteroid);

#endif
