/* Who flies which ship, and under what name. */

#ifndef RULES_SERVER_PLACES_H
#define RULES_SERVER_PLACES_H

#include "rules/server/guests.h"

/* The name that is wanted, with a number if another pilot has it. */
void choose_unique_name(server *host, const char *wanted, char name[NAME_SIZE]);

/* Seats the players that have no ship, and lets bots come, go and change sides to suit. */
scree_status fill_places(server *host, scree_error *error);

/* Tells of the pilots when they have changed, and now and then for their pings. */
scree_status tell_roster(server *host, scree_error *error);

#endif
