/* The upgrades' names, and their figures from the tuning. */

#include "rules/terms/upgrades.h"

const upgrade_traits *upgrade_traits_of(upgrade which)
{
    static const upgrade_traits all[UPGRADE_COUNT] = {
        [UPGRADE_GUNS] = {"Guns", "damage", BUTTON_BUY_GUNS, GUNS_TERMS},
        [UPGRADE_ARMOR] = {"Armour", "harm", BUTTON_BUY_ARMOR, ARMOR_TERMS},
        [UPGRADE_DRILLS] = {"Drills", "ore", BUTTON_BUY_DRILLS, DRILLS_TERMS},
    };

    return &all[which];
}

uint32_t upgrade_cost(const side_state *own, upgrade which)
{
    return upgrade_traits_of(which)->cost * (own->levels[which] + 1U);
}

bool can_buy_upgrade(const side_state *own, upgrade which)
{
    return own->levels[which] < MOST_UPGRADE_LEVEL && own->ore >= upgrade_cost(own, which);
}

double upgrade_factor(const side_state *own, upgrade which)
{
    return 1 + upgrade_traits_of(which)->step * own->levels[which];
}
