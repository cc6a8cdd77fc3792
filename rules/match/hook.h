/* The grappling hook: thrown at a thing or an enemy, it ties the two with a tether. */

#ifndef RULES_MATCH_HOOK_H
#define RULES_MATCH_HOOK_H

#include "rules/match/members.h"

/* Before the physics' step, once the ship has its throttle: throws, moves, tows and lets go. */
scree_status work_hook(match *game, int32_t index, scree_error *error);

/* At the end of a tick: keeps the hook in what it holds, or stows it if that is gone. */
scree_status follow_hook(match *game, int32_t index, scree_error *error);

void stow_hook(match *game, int32_t index);

/* After a ship was put elsewhere. A tether would take up the whole stretch in one tick, at any speed. */
void cut_stretched_tethers(match *game);

#endif
