/* How a ship flies. It depends on nothing but the ship and its controls, so a client can run it around
   simulation_step_alone to predict its own ship. */

#ifndef RULES_MATCH_FLIGHT_H
#define RULES_MATCH_FLIGHT_H

#include "rules/terms/state.h"

/* What acts on a ship through one tick. */
typedef struct flight_forces {
    vec3 force, torque; /* in the world, about the centre of mass */
    vec3 throttle;      /* as in ship_state */
    double energy;      /* that it costs; never more than the ship has */
} flight_forces;

/* From the ship's faction, place, speeds, energy and controls. `hull` is the shape of its body. */
flight_forces flight_forces_on(const ship_state *ship, const shape *hull);

/* What is left of the spin that a step gave the ship, once its pilot has caught the worst of any blow.
   `ship` is as it was before the step. */
vec3 steadied_spin(const ship_state *ship, vec3 spin);

#endif
