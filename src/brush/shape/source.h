/* Reading the planes and the styles of a brush's descriptor, and checking them. */

#ifndef BRUSH_SHAPE_SOURCE_H
#define BRUSH_SHAPE_SOURCE_H

#include "brush/shape/convex.h"

scree_status described_planes(const scree_brush_desc *desc, arena *scratch, exact_plane_list *planes,
                              scree_error *error);

/* One for each face. */
scree_status described_styles(const scree_brush_desc *desc, uint32_t face_count, arena *scratch,
                              scree_face_style **styles, scree_error *error);

scree_status check_styles(const scree_face_style *styles, uint32_t count, scree_error *error);

#endif
