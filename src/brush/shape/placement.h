/* Transforms of brushes: three rows of four, in which a zero matrix stands for the identity. */

#ifndef BRUSH_SHAPE_PLACEMENT_H
#define BRUSH_SHAPE_PLACEMENT_H

#include "brush/shape/convex.h"

scree_status check_transform(const double transform[12], scree_error *error);

/* Spells out the identity. */
void complete_transform(const double given[12], double transform[12]);
bool is_identity(const double given[12]);

/* The transform is complete. */
scree_status place_shape(heap *memory, const convex *original, const double transform[12], bool lock_uvs,
                         double uv_scale, arena *scratch, convex **placed, scree_error *error);

#endif
