/* The mesh of a patch. */

#ifndef BRUSH_SURFACE_TRIANGLES_H
#define BRUSH_SURFACE_TRIANGLES_H

#include "brush/surface/stitch.h"

typedef struct mesh_settings {
    volume_rules rules;
    double uv_scale;
} mesh_settings;

/* The first `solid_triangles` bound the solid, and the rest liquids. */
scree_status mesh_of_patch(const patch *source, const convex *shape, const stitched_outlines *outlines,
                           mesh_settings settings, arena *scratch, scree_mesh **mesh,
                           uint32_t *solid_triangles);

#endif
