/* Solving tethers and springs. They are few, so one thread takes them in order. */

#ifndef PHYSICS_SOLVER_JOINTS_H
#define PHYSICS_SOLVER_JOINTS_H

#include "physics/solver/problem.h"

/* The speeds that a body would have if its contacts had not pushed it in this substep. */
typedef struct unpushed_speed {
    vec3f velocity, spin;
} unpushed_speed;

typedef enum joint_pass {
    JOINTS_WARM_UP,
    JOINTS_PULL,  /* undoes errors of position too */
    JOINTS_RELAX, /* only stops them from growing */
} joint_pass;

void solve_joints(const solver_problem *problem, joint_pass pass, unpushed_speed *unpushed);

#endif
