/* The field that a scree_noise_desc describes, and the plain preset, which is one such with ore in it. */

#ifndef TERRAIN_FIELD_FORMULA_H
#define TERRAIN_FIELD_FORMULA_H

#include "terrain/field/kind.h"
#include "terrain/field/noise/noise.h"

/* All terms are scaled to cells. */
typedef struct formula_field {
    field base;
    uint64_t seed;
    scree_noise_desc desc; /* with its defaults filled in */

    noise_set noise;
    noise_layer sum, warps[3], ore;
    bool is_warped, has_ore;

    double ground;
    float climb;  /* of the ground's term, for each cell of height; 0 without one */
    float lowest; /* of that term */
} formula_field;

typedef scree_status formula_kernel(const formula_field *source, sample_block *block, arena *scratch);
DECLARE_KERNELS(formula_kernel, fill_formula);

#endif
