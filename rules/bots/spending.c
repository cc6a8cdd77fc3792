/* New ships come first. Beyond those it buys the cheapest upgrade that can still pay. */

#include "rules/bots/spending.h"

uint32_t ore_reserve(const match_state *state, side team)
{
    uint32_t pilots = 0;

    for (const ship_state *ship = state->ships; ship < state->ships + MOST_SHIPS; ship++)
        pilots += ship->is_present && side_of(ship->faction) == team;

    return RESPAWN_ORE * (BOT_SPARE_SHIPS + pilots / 2);
}

/* From 0 at the start to 1 at the end, by the score or by the clock. */
static double progress_of(const match_state *state)
{
    double lead = greater(state->scores[SIDE_CONCORD], state->scores[SIDE_DRIFT]);

    return greater(state->kills_to_win ? lead / state->kills_to_win : 0,
                   state->last_tick ? (double)state->tick / state->last_tick : 0);
}

upgrade wanted_upgrade(const match_state *state, side team)
{
    const side_state *own = &state->sides[team];
    upgrade best = UPGRADE_COUNT;

    for (upgrade which = 0; which < UPGRADE_COUNT; which++) {
        if (own->levels[which] == MOST_UPGRADE_LEVEL ||
            (which == UPGRADE_DRILLS && progress_of(state) > BOT_LAST_DRILLS))
            continue;

        if (best == UPGRADE_COUNT || upgrade_cost(own, which) < upgrade_cost(own, best))
            best = which;
    }

    return best;
}

uint8_t button_to_buy(const match_state *state, side team)
{
    const side_state *own = &state->sides[team];
    upgrade which = wanted_upgrade(state, team);

    /* Once a second, so that a bot on a client sees one purchase before it makes the next. */
    if (state->tick % TICKS_PER_SECOND != 0 || which == UPGRADE_COUNT ||
        own->ore < upgrade_cost(own, which) + ore_reserve(state, team))
        return 0;

    return (uint8_t)upgrade_traits_of(which)->button;
}
