/* Vertices where three planes meet, and exact tests of which side of a plane they are on. */

#ifndef BRUSH_EXACT_VERTEX_H
#define BRUSH_EXACT_VERTEX_H

#include "brush/exact/plane.h"
#include "core/compiler.h"
#include "core/spatial/aabb_tree.h"

/* The point scaled / w. */
typedef struct homogeneous {
    big3 scaled;
    big w;
} homogeneous;

/* The planes must outlive it, unless it is plain. */
typedef struct exact_vertex {
    vec3 position;
    const exact_plane *planes[3]; /* their normals make a right-handed set */
    float error;                  /* a height over a plane that is greater than this has the right sign */

    /* The position is exact, and has so few bits that doubles hold its height over a short plane. */
    bool is_plain;

    /* Where one thread's copy of a vertex keeps its integers once a test has needed them. Its w is 0 until
       then. Most often NULL. */
    homogeneous *memo;
} exact_vertex;

/* The planes must meet in one point, within twice SCREE_LEVEL_LIMIT. */
void vertex_from_planes(const exact_plane *a, const exact_plane *b, const exact_plane *c,
                        exact_vertex *vertex);

/* At the position of a plain vertex. It has no planes. */
exact_vertex plain_vertex(vec3 position);

/* The slow half of vertex_side. */
int vertex_side_exactly(const exact_vertex *vertex, const exact_plane *plane);

static inline double height_of(const exact_vertex *vertex, const exact_plane *plane)
{
    return dot(plane->normal, vertex->position) - plane->offset;
}

static inline bool is_sure_height(const exact_vertex *vertex, const exact_plane *plane, double height)
{
    return (fabs(height) > vertex->error) | (vertex->is_plain & plane->is_short);
}

/* 1 above the plane, 0 on it, and -1 below. */
static inline int vertex_side(const exact_vertex *vertex, const exact_plane *plane)
{
    double height = height_of(vertex, plane);

    if (is_sure_height(vertex, plane, height))
        return (height > 0) - (height < 0);

    return vertex_side_exactly(vertex, plane);
}

/* The slow half of vertex_rounded. */
vec3f vertex_rounded_exactly(const exact_vertex *vertex);

/* Rounds to a multiple of 2^-20, and that to a float. The outcome depends on the point alone, whichever
   planes gave it, and rounding never reverses the order of two coordinates. */
static ALWAYS_INLINE vec3f vertex_rounded(const exact_vertex *vertex)
{
    /* Adding zero turns a negative zero positive. */
    return vertex->is_plain ? narrow(plus(vertex->position, (vec3){0})) : vertex_rounded_exactly(vertex);
}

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
