/* One round after another, each in a new field. */

#ifndef RULES_SERVER_ROUNDS_H
#define RULES_SERVER_ROUNDS_H

#include "rules/server/guests.h"

/* The players are seated and welcomed in its first tick. A failure leaves the old round as it was. */
scree_status begin_round(server *host, scree_error *error);

/* A tick of its match, by the players' inputs and the bots'. */
scree_status play_tick(server *host, scree_error *error);

/* Whether it has ended, and the intermission too. */
bool is_round_over(const server *host);

void close_round(round_state *round);

#endif
