/* The factions' names and looks, and their figures from the tuning. */

#include "rules/terms/factions.h"

#include "rules/terms/tuning.h"

const faction_traits *faction_traits_of(faction which)
{
    static const faction_traits all[FACTION_COUNT] = {
        [FACTION_VEIL] = {"Veil", "Cloak", "Hides from sight and sensors, and then strikes harder.",
                          0x4FE3FFFF, VEIL_HANDLING},
        [FACTION_BASTION] = {"Bastion", "Shield burst", "Throws back ships, rocks and bolts all around.",
                             0x6C8CFFFF, BASTION_HANDLING},
        [FACTION_REAVER] = {"Reaver", "Torpedo", "Shatters an asteroid, and harms all that hides near it.",
                            0xFF4A3AFF, REAVER_HANDLING},
        [FACTION_DELVER] = {"Delver", "Mining beam",
                            "Bores a tunnel through rock, and burns through shields.", 0xFFB028FF,
                            DELVER_HANDLING},
    };

    return &all[which];
}

const char *side_name(side which)
{
    return which == SIDE_CONCORD ? "Concord" : "Drift";
}

uint32_t side_color(side which)
{
    return which == SIDE_CONCORD ? 0x58B8FFFF : 0xFF7A3CFF;
}
