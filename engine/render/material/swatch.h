/* Swatches: the tiling textures of the patterns. A swatch has no colour of its own, so one serves any
 * material. */

#ifndef RENDER_MATERIAL_SWATCH_H
#define RENDER_MATERIAL_SWATCH_H

#include "core/context.h"
#include "render/description/material_desc.h"

enum {
    SWATCH_SIZE = 512,
    SWATCH_BYTES = 4 * SWATCH_SIZE * SWATCH_SIZE
};

/* The swatch of PATTERN_NONE is of faint stains, to lay over regular patterns. Its accent serves as clouds.
 */
#define PATTERN_STAINS PATTERN_NONE

/* How a swatch is used. Its accent is a second substance, such as mortar or a vein. */
typedef struct swatch_traits {
    float accent_factor[3], accent_color[3]; /* its colour is the material's times one, plus the other */
    float accent_gloss, accent_metallic;     /* added to the material's */

    /* A second, larger copy hides that a swatch repeats. A regular one takes stains for that. */
    bool is_regular;
    float broad_accent; /* the share of the accent that comes from the larger copy */
} swatch_traits;

const swatch_traits *swatch_get_traits(surface_pattern pattern);

/* SWATCH_SIZE rows of as many texels, from v = 0 on, to give to heap_free; or NULL for want of memory. A
   texel's bytes are half its brightness, whose mean is 1, its accent, and its slopes along u and v from -2
   to 2. */
uint8_t *swatch_bake(scree_context *context, surface_pattern pattern);

#endif
