/* The positions near a patch at which it or its neighbours have points. */

#ifndef BRUSH_SURFACE_SPOTS_H
#define BRUSH_SURFACE_SPOTS_H

#include "brush/surface/patch.h"

/* A point of some patch. */
typedef struct nearby_point {
    const patch *owner;
    uint32_t point;
    uint32_t next; /* at the same position, or NO_INDEX */
} nearby_point;

typedef LIST_OF(nearby_point) nearby_points;

/* Points that round alike are one spot, though they may be apart in truth. */
typedef struct spot_set {
    uint32_t count;
    vec3f *positions;
    uint32_t *first_points;
    const nearby_point *points;

    uint32_t *own; /* the spot of each of the patch's points */
} spot_set;

/* Appends the points of `source` that are within the bounds. */
scree_status collect_points(const patch *source, const aabb *bounds, arena *scratch, nearby_points *points);

/* The list begins with all the points of the patch itself. */
scree_status find_spots(const patch *source, nearby_points *points, arena *scratch, spot_set *spots);

/* Whether one of a spot's points lies on both planes, exactly. */
bool spot_is_on_line(const spot_set *spots, uint32_t spot, const exact_plane *first,
                     const exact_plane *second);

#endif
