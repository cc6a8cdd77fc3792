/* Convex sets as a core of points, grown by a radius: a sphere has one point, a capsule two and a triangle
 * three. */

#ifndef PHYSICS_CONVEX_CORES_H
#define PHYSICS_CONVEX_CORES_H

#include "physics/shape/hull_shape.h"
#include "physics/shape/round_shape.h"

typedef struct convex_core {
    const vec3f *points;
    const point_block *blocks; /* the same points, to search them faster; may be NULL */
    uint32_t count;            /* from 1 to 255 */
    float radius;
} convex_core;

/* A pose in doubles, in which a large B loses nothing on its way into A's space. */
typedef struct wide_pose {
    vec3 x, y, z, position;
} wide_pose;

typedef struct core_pair {
    convex_core a, b;
    wide_pose b_in_a;

    /* An overlap up to this deep is followed on from the features in the cache, without a search for a
       shorter way out elsewhere. That is quick, and keeps the normal of a resting contact steady. */
    double resting_depth;
} core_pair;

static inline convex_core core_of_shape(const shape *convex)
{
    if (convex->kind == SHAPE_HULL) {
        const hull_shape *hull = as_hull(convex);
        return (convex_core){hull->points, hull->point_blocks, hull->point_count, 0};
    }

    const round_shape *rounded = as_round(convex);
    return (convex_core){rounded->ends, NULL, convex->kind == SHAPE_SPHERE ? 1 : 2, rounded->radius};
}

static inline wide_pose widen_pose(const pose *frame)
{
    double x = frame->rotation.x, y = frame->rotation.y, z = frame->rotation.z, w = frame->rotation.w;
    double s = 2 / (x * x + y * y + z * z + w * w);

    return (wide_pose){{1 - s * (y * y + z * z), s * (x * y + w * z), s * (z * x - w * y)},
                       {s * (x * y - w * z), 1 - s * (z * z + x * x), s * (y * z + w * x)},
                       {s * (z * x + w * y), s * (y * z - w * x), 1 - s * (x * x + y * y)},
                       widen(frame->position)};
}

static inline vec3 wide_rotated(const wide_pose *frame, vec3 v)
{
    return plus(plus(scaled(frame->x, v.x), scaled(frame->y, v.y)), scaled(frame->z, v.z));
}

static inline vec3 wide_unrotated(const wide_pose *frame, vec3 v)
{
    return (vec3){dot(frame->x, v), dot(frame->y, v), dot(frame->z, v)};
}

static inline vec3 wide_posed(const wide_pose *frame, vec3f point)
{
    return plus(wide_rotated(frame, widen(point)), frame->position);
}

static inline core_pair pair_of_cores(convex_core a, convex_core b, const pose *b_in_a)
{
    return (core_pair){a, b, widen_pose(b_in_a), 0};
}

#endif
