/* Who fights: two sides, each of two factions with a ship and an ability of its own. */

#ifndef RULES_TERMS_FACTIONS_H
#define RULES_TERMS_FACTIONS_H

#include <scree/base.h>

typedef enum side {
    SIDE_CONCORD, /* who hold the station: clean lines, and cold light */
    SIDE_DRIFT,   /* who mine the field: rough plate, and warm light */
    SIDE_COUNT,
} side;

typedef enum faction {
    FACTION_VEIL,    /* cloaks */
    FACTION_BASTION, /* bursts its shield, which throws back all that is near */
    FACTION_REAVER,  /* launches a torpedo that shatters rock */
    FACTION_DELVER,  /* bores with a mining beam */
    FACTION_COUNT,
} faction;

typedef enum difficulty {
    DIFFICULTY_EASY,
    DIFFICULTY_NORMAL,
    DIFFICULTY_HARD,
    DIFFICULTY_COUNT,
} difficulty;

typedef struct faction_traits {
    const char *name, *ability_name, *ability_text;
    uint32_t color; /* 0xRRGGBBAA, of its trim, its bolts and its engines */

    double mass;
    double acceleration; /* under full thrust */
    double turn_rate;    /* radians a second, at most */
} faction_traits;

/* For values that come from outside. */
scree_status check_faction(faction which, scree_error *error);
scree_status check_difficulty(difficulty skill, scree_error *error);

const faction_traits *faction_traits_of(faction which);
const char *side_name(side which);
uint32_t side_color(side which);

static inline side side_of(faction which)
{
    return which < FACTION_REAVER ? SIDE_CONCORD : SIDE_DRIFT;
}

#endif
