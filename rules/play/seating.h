/* How bots are named, and spread over the factions. */

#ifndef RULES_PLAY_SEATING_H
#define RULES_PLAY_SEATING_H

#include "rules/terms/factions.h"

/* Any MOST_SHIPS numbers in a row give different names. */
const char *call_sign(uint64_t number);

/* The rarer faction of the smaller side, given the pilots that each has. */
faction next_faction(const uint32_t seated[FACTION_COUNT]);

#endif
