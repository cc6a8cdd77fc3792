/* The solver: given bodies, contacts and joints, finds how each body moves through one step.

   It takes several small substeps with one iteration each (Macklin et al. 2019, "Small steps in physics
   simulation"). Overlap is pushed out by soft constraints, and a second pass takes away the speed that this
   gave (Catto 2024, "Solver2D"). A contact's geometry is linearised once, at the start of the step. */

#ifndef PHYSICS_SOLVER_SOLVER_H
#define PHYSICS_SOLVER_SOLVER_H

#include "physics/solver/problem.h"

/* What the solver would make of a body that nothing touches. */
static inline void solver_coast(const solver_problem *problem, const solver_drive *drive,
                                solver_motion *motion)
{
    float substep = problem->step / (float)problem->substeps;

    for (uint32_t i = 0; i < problem->substeps; i++) {
        motion->velocity = plus_scaledf(drive->velocity_gain, motion->velocity, drive->kept_velocity);
        motion->spin = plus_scaledf(drive->spin_gain, motion->spin, drive->kept_spin);
        motion->shift = plus_scaledf(motion->shift, motion->velocity, substep);
        motion->turn = plus_scaledf(motion->turn, motion->spin, substep);
    }
}

/* Updates the motions, and the impulses of contacts and joints. On failure it has changed nothing. */
scree_status solver_run(const solver_problem *problem, arena *scratch);

#endif
