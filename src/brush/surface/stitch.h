/* Stitching a patch to its neighbours: each edge takes in the points that lie on it, so that no mesh has a
   T-junction with itself or with another. */

#ifndef BRUSH_SURFACE_STITCH_H
#define BRUSH_SURFACE_STITCH_H

#include "brush/surface/spots.h"

typedef struct outline_point {
    uint32_t spot;
    bool is_corner; /* otherwise it lies within an edge */
} outline_point;

/* The fragments' outlines, one after another. Each begins at a corner. */
typedef struct stitched_outlines {
    const spot_set *spots;
    LIST_OF(outline_point) points;
    uint32_t *starts; /* for each fragment, and one more */
} stitched_outlines;

/* The spots hold all the points of all patches that are within this one's bounds. */
scree_status stitch_patch(const patch *source, const convex *shape, const spot_set *spots, arena *scratch,
                          stitched_outlines *outlines);

/* False if points that come or go at these positions cannot change the patch's outlines. */
bool may_be_stitched_to(const patch *source, const vec3f *positions, uint32_t count);

#endif
