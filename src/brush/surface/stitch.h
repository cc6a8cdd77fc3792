/* Stitching a patch to its neighbours: each edge takes in the points that lie on it, so that no mesh has a
   T-junction with itself or with another. */

#ifndef BRUSH_SURFACE_STITCH_H
#define BRUSH_SURFACE_STITCH_H

#include "brush/surface/patch.h"

/* A point of some patch. */
typedef struct nearby_point {
    vec3f position;
    uint32_t point;
    const patch *owner;
} nearby_point;

typedef LIST_OF(nearby_point) nearby_points;

typedef struct outline_point {
    vec3f position;
    bool is_corner; /* otherwise it lies within an edge */
} outline_point;

/* The fragments' outlines, one after another. Each begins at a corner. */
typedef struct stitched_outlines {
    LIST_OF(outline_point) points;
    uint32_t *starts; /* for each fragment, and one more */
} stitched_outlines;

/* Appends the points of `source` that are within the bounds. */
scree_status collect_points(const patch *source, const aabb *bounds, arena *scratch, nearby_points *points);

/* `points` holds at least those of all patches, this one too, that are within its bounds. */
scree_status stitch_patch(const patch *source, const convex *shape, const nearby_points *points,
                          arena *scratch, stitched_outlines *outlines);

/* False if a point that comes or goes at this position cannot change the patch's outlines. */
bool may_be_stitched_to(const patch *source, vec3f position);

#endif
