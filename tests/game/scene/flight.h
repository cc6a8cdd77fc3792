/* Ships that a test moves by itself, with no rules to get in the way. */

#ifndef GAME_SCENE_FLIGHT_H
#define GAME_SCENE_FLIGHT_H

#include "game/scene/placing.h"

static inline void launch_ship(match_state *played, int32_t index, faction which, vec3 at)
{
    placement place = {at, NO_ROTATION};

    played->ships[index] = (ship_state){.is_present = true,
                                        .is_alive = true,
                                        .faction = which,
                                        .at = place,
                                        .before = place,
                                        .radius = 4,
                                        .shield = FULL_SHIELD};
}

/* A tick in which each ship keeps its velocity and its spin, and nothing happens. */
static inline void coast(match_state *played)
{
    played->tick++;
    played->events.count = 0;

    for (ship_state *ship = played->ships; ship < played->ships + MOST_SHIPS; ship++) {
        if (!ship->is_alive)
            continue;

        quaternion turn = rotation_about(narrow(scaled(ship->spin, TICK_SECONDS)));

        ship->before = ship->at;
        ship->at = (placement){plus(ship->at.position, scaled(ship->velocity, TICK_SECONDS)),
                               unit_rotation(joined_rotations(turn, ship->at.rotation))};
    }
}

#endif
