/* How a ship comes into a match and goes out of it. */

#ifndef RULES_MATCH_LIVES_H
#define RULES_MATCH_LIVES_H

#include "rules/match/members.h"

/* Gives a pilot a new ship, at rest somewhere free in its side's half of the field. */
scree_status spawn_ship(match *game, int32_t index, scree_error *error);

/* Takes a ship away, and leaves no wreck. */
void retire_ship(match *game, int32_t index);

/* Nothing that a pilot has done so far will be put down to its place. */
void disown_deeds(match *game, int32_t index);

/* At the end of a tick: destroys a ship that has no shield left, and replaces one whose wait is over. */
scree_status settle_life(match *game, int32_t index, scree_error *error);

#endif
