/* Rotations, and where one thing stands as seen from another. */

#ifndef PHYSICS_MATH_POSE_H
#define PHYSICS_MATH_POSE_H

#include "core/trig.h"
#include "physics/math/vectorf.h"

/* Of length 1, when it is a rotation. */
typedef struct quaternion {
    float x, y, z, w;
} quaternion;

/* Column by column. Those of a rotation are where it takes the axes. */
typedef struct matrix3 {
    vec3f x, y, z;
} matrix3;

/* Takes a point from a shape's own space into that of something near: it turns, then moves. */
typedef struct pose {
    vec3f position;
    quaternion rotation;
} pose;

/* The same into the world, which is too wide for floats. */
typedef struct placement {
    vec3 position;
    quaternion rotation;
} placement;

#define NO_ROTATION ((quaternion){0, 0, 0, 1})
#define IDENTITY_POSE ((pose){.rotation = {0, 0, 0, 1}})

static inline vec3f vector_part(quaternion q)
{
    return (vec3f){q.x, q.y, q.z};
}

static inline quaternion inverse_rotation(quaternion q)
{
    return (quaternion){-q.x, -q.y, -q.z, q.w};
}

/* Turns by `inner`, then by `outer`. */
static inline quaternion joined_rotations(quaternion outer, quaternion inner)
{
    vec3f a = vector_part(outer), b = vector_part(inner);
    vec3f v = plusf(plusf(scaledf(b, outer.w), scaledf(a, inner.w)), crossf(a, b));

    return (quaternion){v.x, v.y, v.z, outer.w * inner.w - dotf(a, b)};
}

/* No rotation for zero. */
static inline quaternion unit_rotation(quaternion q)
{
    float length = sqrtf(squared_lengthf(vector_part(q)) + q.w * q.w);
    return length > 0 ? (quaternion){q.x / length, q.y / length, q.z / length, q.w / length} : NO_ROTATION;
}

/* About a vector, by as many radians as it is long. */
static inline quaternion rotation_about(vec3f turn)
{
    float angle = lengthf(turn);
    scree_vec2 half = unit_vector(angle / (2 * RADIANS_PER_TURN));
    vec3f v = scaledf(unitf(turn), (float)half.y);

    return (quaternion){v.x, v.y, v.z, (float)half.x};
}

static inline vec3f rotatedf(quaternion q, vec3f v)
{
    vec3f twice = scaledf(crossf(vector_part(q), v), 2);
    return plusf(plus_scaledf(v, twice, q.w), crossf(vector_part(q), twice));
}

static inline vec3f unrotatedf(quaternion q, vec3f v)
{
    return rotatedf(inverse_rotation(q), v);
}

static inline matrix3 matrix_of_rotation(quaternion q)
{
    float xx = q.x * q.x, yy = q.y * q.y, zz = q.z * q.z;
    float xy = q.x * q.y, yz = q.y * q.z, zx = q.z * q.x;
    float wx = q.w * q.x, wy = q.w * q.y, wz = q.w * q.z;

    return (matrix3){{1 - 2 * (yy + zz), 2 * (xy + wz), 2 * (zx - wy)},
                     {2 * (xy - wz), 1 - 2 * (zz + xx), 2 * (yz + wx)},
                     {2 * (zx + wy), 2 * (yz - wx), 1 - 2 * (xx + yy)}};
}

static inline vec3f matrix_times(const matrix3 *m, vec3f v)
{
    return plus_scaledf(plus_scaledf(scaledf(m->x, v.x), m->y, v.y), m->z, v.z);
}

static inline vec3f transpose_times(const matrix3 *m, vec3f v)
{
    return (vec3f){dotf(m->x, v), dotf(m->y, v), dotf(m->z, v)};
}

static inline vec3f posed(const pose *frame, vec3f point)
{
    return plusf(rotatedf(frame->rotation, point), frame->position);
}

static inline vec3f unposed(const pose *frame, vec3f point)
{
    return unrotatedf(frame->rotation, minusf(point, frame->position));
}

static inline pose inverse_pose(const pose *frame)
{
    return (pose){unrotatedf(frame->rotation, negatedf(frame->position)), inverse_rotation(frame->rotation)};
}

/* Applies `inner`, then `outer`. */
static inline pose joined_poses(const pose *outer, const pose *inner)
{
    return (pose){posed(outer, inner->position), joined_rotations(outer->rotation, inner->rotation)};
}

static inline vec3 placed_point(const placement *frame, vec3f point)
{
    return plus(frame->position, widen(rotatedf(frame->rotation, point)));
}

static inline vec3f unplaced_point(const placement *frame, vec3 point)
{
    return unrotatedf(frame->rotation, narrow(minus(point, frame->position)));
}

/* Along the shorter arc, for turns so small that they need no spherical blend. */
static inline placement placement_between(const placement *before, const placement *at, double share)
{
    quaternion from = before->rotation, to = at->rotation;
    bool is_far_side = from.x * to.x + from.y * to.y + from.z * to.z + from.w * to.w < 0;
    float old = (float)(1 - share), fresh = (float)(is_far_side ? -share : share);

    quaternion blend = {old * from.x + fresh * to.x, old * from.y + fresh * to.y, old * from.z + fresh * to.z,
                        old * from.w + fresh * to.w};

    return (placement){mix(before->position, at->position, share), unit_rotation(blend)};
}

static inline pose pose_seen_from(const placement *frame, const placement *seen)
{
    return (pose){unplaced_point(frame, seen->position),
                  joined_rotations(inverse_rotation(frame->rotation), seen->rotation)};
}

#endif
