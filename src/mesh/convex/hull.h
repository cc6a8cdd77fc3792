/* Convex hulls of points in space. */

#ifndef MESH_CONVEX_HULL_H
#define MESH_CONVEX_HULL_H

#include "core/arena.h"
#include "core/vector.h"

enum {
    MOST_HULL_POINTS = 255,
    MOST_HULL_TRIANGLES = 2 * MOST_HULL_POINTS - 4,
};

typedef struct hull_triangle {
    uint8_t corners[3]; /* counter-clockwise from outside */
} hull_triangle;

/* Exactly convex as it stands in floats. Every point is a corner and every triangle has area. */
typedef struct convex_hull {
    const vec3f *points;
    const hull_triangle *triangles;
    uint32_t point_count, triangle_count;
    double volume;
    double lost_volume; /* an estimate of what the points that were left out would add */
} convex_hull;

typedef struct hull_limits {
    uint32_t most_points; /* from 4 to MOST_HULL_POINTS */
    double least_gain;    /* leaves out points that would add no more than this share of the volume */
} hull_limits;

typedef LIST_OF(vec3f) point_list;

static inline double hull_full_volume(const convex_hull *hull)
{
    return hull->volume + hull->lost_volume;
}

static inline scree_box bounds_of_points(const vec3f *points, uint32_t count)
{
    scree_box bounds = EMPTY_BOX;

    for (uint32_t i = 0; i < count; i++)
        bounds = box_with_point(bounds, widen(points[i]));

    return bounds;
}

/* The greatest product of a point with the direction. */
static inline double support_of_points(const vec3f *points, uint32_t count, vec3 direction)
{
    double most = -INFINITY;

    for (uint32_t i = 0; i < count; i++)
        most = greater(dot(widen(points[i]), direction), most);

    return most;
}

/* Takes any finite points, and moves none by more than a millionth of their extent along each axis, or a
   float's precision. Those that add the most volume come first, so the limits cost little of it.
   Points in one plane give a hull that is all zero. */
scree_status hull_build(const vec3f *points, uint32_t count, hull_limits limits, arena *scratch,
                        convex_hull *hull);

/* The same for at least one point, but thickens a hull that would be flat. */
scree_status hull_build_thick(const vec3f *points, uint32_t count, hull_limits limits, arena *scratch,
                              convex_hull *hull);

#endif
