/* The factions' names and looks, and their figures from the tuning. */

#include "rules/terms/factions.h"

#include "core/error.h"
#include "rules/terms/tuning.h"

scree_status check_faction(faction which, scree_error *error)
{
    if ((unsigned)which >= FACTION_COUNT)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "there is no faction %d", (int)which);

    return SCREE_OK;
}

scree_status check_difficulty(difficulty skill, scree_error *error)
{
    if ((unsigned)skill >= DIFFICULTY_COUNT)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "there is no difficulty %d", (int)skill);

    return SCREE_OK;
}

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
