/* Dragging a body with the mouse, on a spring. */

#ifndef SANDBOX_FRACTURE_GRIP_H
#define SANDBOX_FRACTURE_GRIP_H

#include "physics/simulation/simulation.h"
#include "sandbox/scene.h"

/* Zeroed holds nothing. */
typedef struct grip {
    joint_id spring;
    double distance; /* from the eye */
} grip;

/* Does nothing to a body that is fixed. */
scree_status grip_take(grip *hold, simulation *sim, const body_hit *hit, vec3 eye, scree_error *error);

/* Pulls toward the ray, or lets go. */
scree_status grip_follow(grip *hold, simulation *sim, const scree_ray *ray, bool is_held, scree_error *error);

void draw_grip(renderer *painter, const grip *hold, const simulation *sim);

#endif
