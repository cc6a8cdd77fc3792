/* The fragments of a face, while they are being made. */

#ifndef BRUSH_SURFACE_FRAGMENT_H
#define BRUSH_SURFACE_FRAGMENT_H

#include "brush/exact/facet.h"
#include "brush/surface/patch.h"

/* All zero for a fragment that is neither drawn nor wanted. */
typedef struct outcome {
    const brush *front_maker, *back_maker; /* only if the neighbourhood keeps all */
    uint16_t material;
    uint8_t front_volume, back_volume;
    bool is_drawn, is_flipped;
    bool is_mixed; /* it is no fragment: its parts differ */
} outcome;

typedef struct carved_fragment {
    struct carved_fragment *next;
    facet polygon;
    outcome outcome;
    const patch_fragment *kept; /* if not NULL, it is this one of the old patch, and has no polygon */
} carved_fragment;

#endif
