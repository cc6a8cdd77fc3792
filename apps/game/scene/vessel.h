/* A ship as it is seen: its hull, its moving parts, its engines' flames and their trails. */

#ifndef GAME_SCENE_VESSEL_H
#define GAME_SCENE_VESSEL_H

#include "game/scene/placing.h"
#include "rules/craft/ships.h"

/* What a ship is doing at some instant. */
typedef struct vessel_conduct {
    faction faction;
    transform place;
    vec3 velocity;
    double thrust, ability; /* from 0 to 1 */
    double cloak;
} vessel_conduct;

/* Start it zeroed, and zero it again when its ship jumps. */
typedef struct vessel {
    bool is_shown;
    vessel_conduct conduct; /* its thrust and its ability ease towards what they are told */
    double time;

    particle_emitter plumes[MOST_NOZZLES];
    trail_history trails[MOST_NOZZLES];
} vessel;

vessel_conduct conduct_of_ship(const moment *now, const ship_state *ship);

/* `particles` must have been advanced to `time`. */
scree_status vessel_advance(vessel *seen, const vessel_conduct *conduct, double time, const shipyard *yard,
                            vec3 eye, particle_system *particles, scree_error *error);

/* `number` tells it from all others, and is not 0. */
void draw_vessel(renderer *painter, const vessel *seen, uint32_t number, const shipyard *yard,
                 const material_set *materials, vec3 eye);

#endif
