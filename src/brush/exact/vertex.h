/* Vertices where three planes meet, and exact tests of which side of a plane they are on. */

#ifndef BRUSH_EXACT_VERTEX_H
#define BRUSH_EXACT_VERTEX_H

#include "brush/exact/plane.h"
#include "core/aabb_tree.h"

/* The planes must outlive it, unless it is plain. */
typedef struct exact_vertex {
    vec3 position;
    const exact_plane *planes[3]; /* their normals make a right-handed set */
    float error;                  /* a height over a plane that is greater than this has the right sign */

    /* The position is exact, and has so few bits that doubles hold its height over a short plane. */
    bool is_plain;
} exact_vertex;

/* The planes must meet in one point, within twice SCREE_LEVEL_LIMIT. */
void vertex_from_planes(const exact_plane *a, const exact_plane *b, const exact_plane *c,
                        exact_vertex *vertex);

/* At the position of a plain vertex. It has no planes. */
exact_vertex plain_vertex(vec3 position);

/* The slow half of vertex_side. */
int vertex_side_exactly(const exact_vertex *vertex, const exact_plane *plane);

/* 1 above the plane, 0 on it, and -1 below. */
static inline int vertex_side(const exact_vertex *vertex, const exact_plane *plane)
{
    double height = dot(plane->normal, vertex->position) - plane->offset;

    if ((fabs(height) > vertex->error) | (vertex->is_plain & plane->is_short))
        return (height > 0) - (height < 0);

    return vertex_side_exactly(vertex, plane);
}

/* Rounds to a multiple of 2^-20, and that to a float. The outcome depends on the point alone, whichever
   planes gave it, and rounding never reverses the order of two coordinates. */
vec3f vertex_rounded(const exact_vertex *vertex);

/* It is plain, and floats hold it with bits to spare. */
static inline bool vertex_fits_floats(const exact_vertex *vertex)
{
    return vertex->is_plain & (largest_magnitude(vertex->position) < 0x1p17);
}

/* More than rounding can change a height over a plane, where no coordinate is larger than `size`. */
static inline double rounding_slack(double size)
{
    return 0x1p-22 * size + 0x1p-19;
}

/* Widens a box of rounded vertices so that it holds the exact ones too. */
aabb bounds_before_rounding(aabb rounded);

#endif
