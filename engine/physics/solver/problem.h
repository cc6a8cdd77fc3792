/* What the solver works on: bodies, contacts and joints, as they stand at the start of a step. */

#ifndef PHYSICS_SOLVER_PROBLEM_H
#define PHYSICS_SOLVER_PROBLEM_H

#include "core/pool.h"
#include "physics/convex/manifold.h"

enum {
    MOST_REGIONS = 64
};

/* The kernels read the next four structs as rows of eight floats, so the order of their fields matters. */

typedef struct contact_point {
    vec3f on_a, on_b; /* each in its body's axes, from its centre of mass */
    float impulse;    /* in the last substep: the next step's first guess */
    float total_impulse;
} contact_point;

/* A manifold that lasts from step to step. Friction acts at its centre, along the surface and about the
   normal. The points that it does not use are zero. */
typedef struct contact {
    vec3f normal; /* in A's axes */
    vec3f friction_impulse;
    float twist_impulse;
    uint32_t count;
    contact_point points[MOST_MANIFOLD_POINTS];
    float approach_speed;
    bool is_pushing, was_pushing; /* in the last step, and in the one before */
} contact;

typedef struct solver_motion {
    vec3f velocity, spin;
    float unused[2];
    vec3f shift, turn; /* since the start of the step */
    float unused_too[2];
} solver_motion;

typedef struct symmetric3 {
    float xx, yy, zz, xy, yz, zx;
} symmetric3;

/* A body at the start of the step. */
typedef struct solver_body {
    symmetric3 inverse_inertia; /* in the world's axes */
    float inverse_mass;
    float restitution;

    quaternion rotation;
    vec3f center; /* of mass, rounded */
    float root_of_friction;

    vec3f center_rest; /* what that rounding left */
    float unused[5];
} solver_body;

/* What acts on a body from outside, as changes in one substep. */
typedef struct solver_drive {
    vec3f velocity_gain, spin_gain;
    float kept_velocity, kept_spin; /* shares */
} solver_drive;

typedef struct solver_contact {
    contact *patch;
    uint32_t a, b;
    uint32_t point_count;
} solver_contact;

typedef enum joint_kind {
    JOINT_TETHER,
    JOINT_SPRING,
} joint_kind;

/* A spring has only A, and its target lies at `offset`. */
typedef struct solver_joint {
    joint_kind kind;
    uint32_t a, b;
    vec3f arm_a, arm_b; /* from the centres of mass */
    vec3f offset;       /* from A's centre to B's */
    float length;
    float frequency, most_acceleration;
    vec3f impulse; /* on A in a substep: a guess going in, the last one coming out */
} solver_joint;

/* Bodies below `free_count` can be pushed. The others keep their speed, and have no inverse mass. */
typedef struct solver_problem {
    const solver_body *bodies;
    const solver_drive *drives;
    solver_motion *motions;
    uint32_t body_count, free_count;

    /* The free bodies in runs that lie close together, so that few contacts join two. One job takes each.
       Those after the last touch nothing, and the solver does not look at them. */
    const uint32_t *region_starts; /* and the end of the last */
    uint32_t region_count;         /* from 1 to MOST_REGIONS */

    const solver_contact *contacts;
    solver_joint *joints;
    uint32_t contact_count, joint_count;

    vec3f gravity; /* is in the drives too */
    float step;
    uint32_t substeps;
    pool *workers;
    int32_t simd;
} solver_problem;

static inline void prefetch_contact(const contact *patch)
{
    for (size_t at = 0; at < sizeof(contact); at += CACHE_LINE_SIZE)
        PREFETCH((const char *)patch + at);
}

static inline vec3f symmetric_times(const symmetric3 *m, vec3f v)
{
    return (vec3f){m->xx * v.x + m->xy * v.y + m->zx * v.z, m->xy * v.x + m->yy * v.y + m->yz * v.z,
                   m->zx * v.x + m->yz * v.y + m->zz * v.z};
}

#endif
