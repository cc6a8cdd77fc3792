/* Convex polytopes that are quick to clip by planes. */

#ifndef MESH_CONVEX_POLYTOPE_H
#define MESH_CONVEX_POLYTOPE_H

#include "mesh/convex/hull.h"

#include <scree/fracture.h>

/* Seen from outside, it runs counter-clockwise around its left face. */
typedef struct polytope_edge {
    uint32_t from, to;
    uint32_t left, right;
} polytope_edge;

/* Faces are only numbers, and some have no edges left. Corners may coincide. Zeroed is empty. */
typedef struct polytope {
    LIST_OF(vec3) corners;
    LIST_OF(polytope_edge) edges;
    uint32_t face_count;
} polytope;

typedef LIST_OF(scree_plane) plane_list;

static inline double height_over(scree_plane plane, vec3 point)
{
    return dot(plane.normal, point) - plane.offset;
}

static inline scree_plane reversed_plane(scree_plane plane)
{
    return (scree_plane){scaled(plane.normal, -1), -plane.offset};
}

/* These three replace what `shape` held, and use its memory again. */
scree_status polytope_from_hull(polytope *shape, const convex_hull *hull, arena *scratch);
scree_status polytope_from_box(polytope *shape, scree_box box, arena *scratch);
scree_status polytope_copy(polytope *shape, const polytope *source, arena *scratch);

/* Keeps what lies below the plane. What only touches it from above leaves no corners. */
scree_status polytope_clip(polytope *shape, scree_plane plane, arena *scratch);

scree_box polytope_bounds(const polytope *shape);
scree_status polytope_volume(const polytope *shape, arena *scratch, double *volume);

/* Appends its corners. */
scree_status polytope_points(const polytope *shape, arena *scratch, point_list *points);

/* Appends the planes of its faces, with unit normals, but for faces too small to have a sure direction. */
scree_status polytope_planes(const polytope *shape, arena *scratch, plane_list *planes);

/* The same for a hull's triangles. */
scree_status hull_planes(const convex_hull *hull, arena *scratch, plane_list *planes);

#endif
