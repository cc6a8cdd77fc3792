/* Call signs, and even sides. */

#include "rules/play/seating.h"

#include "rules/terms/tuning.h"

enum {
    FACTIONS_PER_SIDE = FACTION_COUNT / SIDE_COUNT
};

static const char *const call_signs[MOST_SHIPS] = {
    "Flint",  "Gneiss", "Basalt", "Mica", "Shale",  "Jasper", "Pumice", "Onyx",
    "Galena", "Schist", "Beryl",  "Tuff", "Pyrite", "Chert",  "Gabbro", "Zircon",
};

const char *call_sign(uint64_t number)
{
    return call_signs[number % MOST_SHIPS];
}

faction next_faction(const uint32_t seated[FACTION_COUNT])
{
    uint32_t by_side[SIDE_COUNT] = {0};

    for (faction each = 0; each < FACTION_COUNT; each++)
        by_side[side_of(each)] += seated[each];

    faction first = by_side[SIDE_DRIFT] < by_side[SIDE_CONCORD] ? FACTIONS_PER_SIDE : 0;

    return seated[first + 1] < seated[first] ? first + 1 : first;
}
