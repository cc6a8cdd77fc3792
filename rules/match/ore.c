/* A pool holds whole units. The fraction of one stays with the pilot who dug it, until it is whole. */

#include "rules/match/ore.h"

void bring_in_ore(match *game, int32_t index, double volume)
{
    if (game->state.has_ended)
        return;

    ship_state *ship = &game->state.ships[index];
    side_state *own = side_of_pilot(game, index);
    double handed_over = floor(ship->ore);

    ship->ore += volume * ORE_PER_CUBIC_METRE * upgrade_factor(own, UPGRADE_DRILLS);
    own->ore += (uint32_t)(floor(ship->ore) - handed_over);
}

void order_new_ship(match *game, int32_t index)
{
    ship_state *ship = &game->state.ships[index];

    ship->is_unfunded = true;
    ship->respawn_wait = UNFUNDED_RESPAWN_SECONDS;
    fund_new_ship(game, index);
}

void fund_new_ship(match *game, int32_t index)
{
    ship_state *ship = &game->state.ships[index];
    side_state *own = side_of_pilot(game, index);

    if (!ship->is_unfunded || own->ore < RESPAWN_ORE || ship->respawn_wait <= RESPAWN_SECONDS)
        return;

    own->ore -= RESPAWN_ORE;
    ship->is_unfunded = false;
    ship->respawn_wait = RESPAWN_SECONDS;
}

static void buy_upgrade(match *game, int32_t index, upgrade which)
{
    side_state *own = side_of_pilot(game, index);

    if (!can_buy_upgrade(own, which))
        return;

    own->ore -= upgrade_cost(own, which);
    own->levels[which]++;
    add_event(&game->state.events,
              &(game_event){.kind = EVENT_UPGRADED, .ship = index, .other = NO_SHIP, .amount = which});
}

void buy_upgrades(match *game)
{
    for (int32_t i = 0; i < MOST_SHIPS; i++)
        for (upgrade which = 0; which < UPGRADE_COUNT; which++)
            if (game->workings[i].pressed & upgrade_traits_of(which)->button)
                buy_upgrade(game, i, which);
}
