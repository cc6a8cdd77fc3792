/* A constraint that gives like a damped spring, in terms that do not depend on mass (Catto 2011, "Soft
   constraints"). Where a rigid one would add -mass * speed to its impulse, a soft one adds

       -mass * grip * (speed + rate * error) - (1 - grip) * impulse so far */

#ifndef PHYSICS_SOLVER_SOFTNESS_H
#define PHYSICS_SOLVER_SOFTNESS_H

#include "core/trig.h"

typedef struct softness {
    float rate, grip;
} softness;

#define RIGID ((softness){0, 1})

static inline softness softness_of_spring(float hertz, float damping_ratio, float substep)
{
    float omega = (float)RADIANS_PER_TURN * hertz;
    float resistance = 2 * damping_ratio + substep * omega;
    float stiffness = substep * omega * resistance;

    return (softness){omega / resistance, stiffness / (1 + stiffness)};
}

#endif
