/* What the players are told of each tick. */

#ifndef RULES_SERVER_TELLING_H
#define RULES_SERVER_TELLING_H

#include "rules/server/guests.h"

/* The changes of geometry, and hashes to check the result by. */
scree_status tell_blows(server *host, scree_error *error);

/* A snapshot for those whose turn it is. */
scree_status tell_motion(server *host, scree_error *error);

scree_status tell_farewell(server *host, scree_error *error);

#endif
