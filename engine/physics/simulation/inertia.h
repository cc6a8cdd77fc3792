/* How a body resists being turned, and how it tumbles when nothing touches it. */

#ifndef PHYSICS_SIMULATION_INERTIA_H
#define PHYSICS_SIMULATION_INERTIA_H

#include "physics/shape/shape.h"
#include "physics/solver/problem.h"

/* For a mass of 1, in the body's own axes. */
typedef struct inertia {
    symmetric3 tensor, inverse;
} inertia;

inertia inertia_of_shape(const shape *solid);

/* A tensor in the world's axes, times a factor. */
symmetric3 turned_tensor(const symmetric3 *tensor, quaternion rotation, float factor);

/* Turns a body, keeping its angular momentum and its energy. So its spin changes: that is gyroscopic motion.
 */
void tumble(const inertia *body, vec3f turn, quaternion *rotation, vec3f *spin);

/* The spin that gives a body the same angular momentum in another rotation. */
vec3f spin_as_turned(const inertia *body, quaternion rotation, vec3f spin, quaternion other_rotation);

/* For a tensor that is positive definite, row by row. */
vec3 solve_tensor(const double tensor[9], vec3 product);

#endif
