/* Each side's pool of ore: what fills it, and what it is spent on. */

#ifndef RULES_MATCH_ORE_H
#define RULES_MATCH_ORE_H

#include "rules/match/members.h"

/* `volume` is the cubic metres of ore that the pilot has dug. */
void bring_in_ore(match *game, int32_t index, double volume);

/* For a pilot whose ship was just lost: pays for the next, if the side can, and sets the wait. */
void order_new_ship(match *game, int32_t index);

/* In each tick of that wait: pays late, if the side now can and it still saves time. */
void fund_new_ship(match *game, int32_t index);

/* Once the tick's controls are taken. */
void buy_upgrades(match *game);

#endif
