/* Bolts and torpedoes. They are no bodies: each is a point that is swept along its path once a tick. */

#ifndef RULES_MATCH_SHOTS_H
#define RULES_MATCH_SHOTS_H

#include "rules/match/members.h"

/* Fires a bolt, if the pilot wants one and the ship can. Says whether it did. */
bool work_guns(match *game, int32_t index);

/* Of a bolt from this point of a ship, on top of the ship's own. */
vec3 muzzle_velocity(const placement *ship, vec3 muzzle);

void launch_torpedo(match *game, int32_t index);

/* The enemy's shots near a ship fly away from it, and are now its own. */
void turn_back_shots(match *game, int32_t index, double radius);

void remove_shots_of(match *game, int32_t index);

/* Before the physics' step. */
scree_status move_shots(match *game, scree_error *error);

#endif
