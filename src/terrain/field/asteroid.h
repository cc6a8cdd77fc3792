/* The asteroid preset: a few ellipsoids that run together, under lumps of noise and craters. */

#ifndef TERRAIN_FIELD_ASTEROID_H
#define TERRAIN_FIELD_ASTEROID_H

#include "terrain/field/kind.h"
#include "terrain/field/noise.h"

enum {
    LOBE_COUNT = 2,
    CRATER_COUNT = 24,
};

/* In radii. */
#define ASTEROID_REACH 1.3F
#define LOBE_BLEND 0.25F
#define REACH_BLEND 0.2F
#define DEEPEST_CRATER 0.2F /* where several overlap, too */
#define HIGHEST_RIM 0.06F

#define CRATER_RIM 0.28F /* of its depth */

/* Its distance is `(|axes (p - center)| - 1) * girth`. */
typedef struct asteroid_lobe {
    float center[3], axes[3][3];
    float girth;
} asteroid_lobe;

/* It is cut by direction from the origin, so it meets the surface wherever that is. */
typedef struct crater {
    float direction[3];
    float narrowness; /* times one less the cosine from its middle, this is 1 on the rim */
    float depth;
} crater;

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
