/* Cutting a face into fragments, each with one volume on either side. */

#ifndef BRUSH_SURFACE_CARVE_H
#define BRUSH_SURFACE_CARVE_H

#include "brush/surface/cutters.h"

enum {
    /* How many brushes in turn may split what is left of a fragment. More is SCREE_OUT_OF_RANGE. */
    MOST_NESTED_CUTS = 1000
};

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
} carved_fragment;

/* Gives a list, which depends on no brush but those that relate_to_face finds to bear on the face. */
scree_status carve_face(const neighborhood *around, const open_face *face, arena *scratch,
                        carved_fragment **fragments);

#endif
