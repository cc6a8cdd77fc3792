/* From a new connection to a player, or to a refusal. */

#ifndef RULES_SERVER_GREETING_H
#define RULES_SERVER_GREETING_H

#include "rules/server/guests.h"

void admit_guest(server *host, peer_id peer);

/* The first message of a guest. */
void hear_hello(server *host, guest *who, const message *hello);

/* Those whose turn has come. */
void answer_hellos(server *host);

void drop_silent_guests(server *host);

#endif
