/* Shapes: what an edit applies to a region. Closed rings that may cross and touch in any way,
   and a rule that says which winding numbers are inside. */

#ifndef POLYGON_SHAPE_H
#define POLYGON_SHAPE_H

#include "core/arena.h"
#include "polygon/grid.h"

#include <scree/world.h>

typedef struct shape {
    const grid_point *points; /* ring after ring */
    const uint32_t *ring_sizes;
    uint32_t point_count, ring_count;
    int32_t fill_rule;
} shape;

typedef enum coverage {
    COVERS_NOTHING,
    COVERS_SOME,
    COVERS_ALL,
} coverage;

static inline bool winding_is_inside(int32_t fill_rule, int32_t winding)
{
    switch (fill_rule) {
    case SCREE_NON_ZERO:
        return winding != 0;
    case SCREE_POSITIVE:
        return winding > 0;
    case SCREE_NEGATIVE:
        return winding < 0;
    default:
        return winding % 2 != 0;
    }
}

/* COVERS_SOME wherever an edge meets the box, whether or not it bounds anything. */
coverage shape_coverage(const shape *figure, grid_box box);

/* A shape that is the same within the box, edge for edge, but has few points beyond it. Nothing is rounded,
   so two neighbouring boxes see the very same edges cross the side that they share. */
scree_status shape_crop(const shape *figure, grid_box box, arena *scratch, shape *cropped);

uint32_t shape_points_within(const shape *figure, grid_box box);

#endif
