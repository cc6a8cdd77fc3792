/* Dividing a brush that has many small neighbours into cells, so that a change costs no more on a long wall
   than on a short one. The cells follow from the neighbours' bounds alone, and not from what was before. */

#ifndef BRUSH_SURFACE_LAYOUT_H
#define BRUSH_SURFACE_LAYOUT_H

#include "brush/shape/brush.h"

typedef struct layout_cell {
    scree_box box;        /* infinite where it has no side */
    aabb bounds;          /* of the brush within it */
    brush_list neighbors; /* those that meet the bounds */
} layout_cell;

typedef LIST_OF(layout_cell) layout_cells;

scree_status lay_out_cells(const brush *self, brush_list neighbors, arena *scratch, layout_cells *cells);

/* False if a neighbour is too large to have any say in that. */
bool may_divide(const brush *self, const brush *other);

#endif
