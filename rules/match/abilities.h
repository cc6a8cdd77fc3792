/* The factions' abilities: cloak, shield burst, torpedo and mining beam. */

#ifndef RULES_MATCH_ABILITIES_H
#define RULES_MATCH_ABILITIES_H

#include "rules/match/members.h"

/* Before the physics' step. */
scree_status work_ability(match *game, int32_t index, scree_error *error);

/* A ship that attacks loses its cloak and its shelter. */
void expose_ship(match *game, int32_t index);

#endif
