/* Saves of the geometry, for those who come to a round and those who have found a difference. They go after
   the tick's blows and in the same stream, so the blows that follow fit them. */

#ifndef RULES_SERVER_SAVES_H
#define RULES_SERVER_SAVES_H

#include "rules/server/guests.h"

void add_wish(wish_list *wishes, thing_id thing);

/* Welcomes all players that are new to this round, with one save. */
scree_status welcome_players(server *host, scree_error *error);

/* Answers one fetch at most. Those beyond a player's allowance wait. */
scree_status grant_wish(server *host, scree_error *error);

#endif
