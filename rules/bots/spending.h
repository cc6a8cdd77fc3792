/* What bots do with their side's ore. */

#ifndef RULES_BOTS_SPENDING_H
#define RULES_BOTS_SPENDING_H

#include "rules/terms/state.h"

/* What they keep back for new ships. */
uint32_t ore_reserve(const match_state *state, side team);

/* The one to save for, or UPGRADE_COUNT if none is worth having. */
upgrade wanted_upgrade(const match_state *state, side team);

/* The button that the side's buyer presses in this tick, or 0. */
uint8_t button_to_buy(const match_state *state, side team);

#endif
