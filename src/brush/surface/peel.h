/* Taking from a piece of a face what one brush covers. */

#ifndef BRUSH_SURFACE_PEEL_H
#define BRUSH_SURFACE_PEEL_H

#include "brush/surface/neighbors.h"

/* One cut on the way to the part of a piece that a cutter covers. */
typedef struct layer {
    facet whole, outside;
} layer;

typedef struct peeling {
    layer *layers;
    uint32_t count;
    facet inside; /* no corners if the cutter misses */
} peeling;

/* Cuts off what lies outside each of the cutter's planes in turn. The box is around the piece, which lies in
   `support`. A miss leaves the arena as it was. */
scree_status peel(facet piece, const exact_plane *support, const facet_box *box, const face_cutter *knife,
                  arena *scratch, peeling *peeled);

#endif
