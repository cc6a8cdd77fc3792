/* A bot at the controls of one ship. */

#ifndef RULES_BOTS_PILOT_H
#define RULES_BOTS_PILOT_H

#include "rules/bots/mind.h"

/* A mind that knows nothing yet. */
pilot new_pilot(int32_t ship, difficulty skill, uint64_t seed);

/* One tick of thought. `crowding` counts, for each ship, the bots that are after it. */
ship_controls pilot_fly(pilot *self, const match_state *state, const uint32_t *crowding);

#endif
