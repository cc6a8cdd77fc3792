/* The planes of boxes, wedges, cylinders, cones, spheres and hulls. */

#ifndef BRUSH_SHAPE_PRIMITIVES_H
#define BRUSH_SHAPE_PRIMITIVES_H

#include "brush/shape/convex.h"

/* For the shapes from SCREE_BRUSH_BOX to SCREE_BRUSH_HULL. Checks the fields that the shape uses. */
scree_status primitive_planes(const scree_brush_desc *desc, arena *scratch, exact_plane_list *planes,
                              scree_error *error);

#endif
