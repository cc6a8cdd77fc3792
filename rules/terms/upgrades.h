/* What a side can buy with its ore, for all of its ships and for the rest of the match. None changes how a
   ship flies. */

#ifndef RULES_TERMS_UPGRADES_H
#define RULES_TERMS_UPGRADES_H

#include "rules/terms/controls.h"
#include "rules/terms/tuning.h"

#include <stdbool.h>

typedef enum upgrade {
    UPGRADE_GUNS,   /* its bolts do more damage */
    UPGRADE_ARMOR,  /* its ships take less */
    UPGRADE_DRILLS, /* what they dig gives more ore */
    UPGRADE_COUNT,
} upgrade;

/* What a side's pilots share. */
typedef struct side_state {
    uint32_t ore;
    uint8_t levels[UPGRADE_COUNT]; /* up to MOST_UPGRADE_LEVEL */
} side_state;

typedef struct upgrade_traits {
    const char *name, *effect;
    ship_button button;
    uint32_t cost; /* of the first level; the second costs twice that, and so on */
    double step;   /* the share that each level adds, or takes away */
} upgrade_traits;

const upgrade_traits *upgrade_traits_of(upgrade which);

/* Of the next level, if there is one. */
uint32_t upgrade_cost(const side_state *own, upgrade which);
bool can_buy_upgrade(const side_state *own, upgrade which);

/* On what it changes: 1 without it. */
double upgrade_factor(const side_state *own, upgrade which);

#endif
