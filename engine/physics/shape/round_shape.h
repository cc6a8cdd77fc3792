/* Spheres and capsules: all that lies within a radius of one point, or of the line between two. */

#ifndef PHYSICS_SHAPE_ROUND_SHAPE_H
#define PHYSICS_SHAPE_ROUND_SHAPE_H

#include "physics/shape/shape.h"

typedef struct round_shape {
    shape base;
    vec3f ends[2]; /* both zero in a sphere */
    float radius;
} round_shape;

static inline const round_shape *as_round(const shape *sphere_or_capsule)
{
    return (const round_shape *)sphere_or_capsule;
}

#endif
