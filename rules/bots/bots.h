/* Pilots that the machine plays. They see a match's state and give controls, as a player does, and are as
   deterministic as the match. */

#ifndef RULES_BOTS_BOTS_H
#define RULES_BOTS_BOTS_H

#include "rules/terms/state.h"

typedef struct bots bots;

/* Returns NULL on failure. Destroying accepts NULL. */
bots *bots_create(scree_context *context, uint64_t seed, scree_error *error);
void bots_destroy(bots *crew);

/* Both ignore a place or a difficulty that does not exist. */
void bots_take_ship(bots *crew, int32_t ship, difficulty skill);
void bots_leave_ship(bots *crew, int32_t ship);

/* Once a tick: sets the controls of their ships, among all MOST_SHIPS, and leaves the others. */
scree_status bots_fly(bots *crew, const match_state *state, ship_controls *controls, scree_error *error);

#endif
