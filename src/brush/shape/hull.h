/* The exact convex hull of fine points. */

#ifndef BRUSH_SHAPE_HULL_H
#define BRUSH_SHAPE_HULL_H

#include "brush/shape/convex.h"

/* Appends one plane for each face, in an order that depends on the set of points alone. Explains why they
   are flat, with SCREE_BAD_DATA, or give more than SCREE_MAX_BRUSH_FACES. There must be a point. */
scree_status exact_exact_hull_planes(const fine_point *points, uint32_t count, arena *scratch,
                                     exact_plane_list *planes, scree_error *error);

#endif
