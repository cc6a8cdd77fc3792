/* Convex polygons in space that are split exactly. They live in an arena, and share their vertices. */

#ifndef BRUSH_EXACT_FACET_H
#define BRUSH_EXACT_FACET_H

#include "brush/exact/polyhedron.h"

/* A corner, with the edge that leaves it. */
typedef struct facet_corner {
    const exact_vertex *vertex;
    const exact_plane *side; /* meets the polygon's plane in that edge */
    bool is_flipped;         /* the polygon lies above that plane, not below */
} facet_corner;

/* It has area, and no three corners on a line. */
typedef struct facet {
    const facet_corner *corners;
    uint32_t count;
} facet;

/* Holds a polygon with a margin that is wider than any rounding in box_reach. */
typedef struct facet_box {
    vec3 center, radius;
} facet_box;

facet_box facet_box_of(facet polygon);

/* As vertices_reach, for all of the box. It is REACHES_BOTH unless the box is clear of the plane. */
static inline uint32_t box_reach(const facet_box *box, const exact_plane *plane)
{
    vec3 n = plane->normal;
    double height = dot(n, box->center) - plane->offset;
    double radius = dot((vec3){fabs(n.x), fabs(n.y), fabs(n.z)}, box->radius);

    return (height < radius ? REACHES_BELOW : 0U) | (height > -radius ? REACHES_ABOVE : 0U);
}

/* Vertices that are too near to tell are left until it is known that they matter. */
static inline uint32_t facet_reach(facet polygon, const exact_plane *plane)
{
    uint32_t reach = 0;
    bool has_doubts = false;

    for (uint32_t i = 0; i < polygon.count; i++) {
        const exact_vertex *vertex = polygon.corners[i].vertex;
        double height = height_of(vertex, plane);
        bool is_sure = is_sure_height(vertex, plane, height);

        reach |=
            ((is_sure & (height < 0)) ? REACHES_BELOW : 0U) | ((is_sure & (height > 0)) ? REACHES_ABOVE : 0U);
        has_doubts |= !is_sure;
    }

    for (uint32_t i = 0; has_doubts && reach != REACHES_BOTH && i < polygon.count; i++)
        reach |= vertices_reach(polygon.corners[i].vertex, 1, plane);

    return reach;
}

/* `support` is the polygon's own plane. A part that is not there has no corners, and a polygon that lies in
   the cutting plane counts as below it. */
scree_status facet_split(facet polygon, const exact_plane *support, const exact_plane *cut, arena *scratch,
                         facet *below, facet *above);

#endif
