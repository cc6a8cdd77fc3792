/* A match on one machine: bots, and at most one player. */

#ifndef RULES_PLAY_SKIRMISH_H
#define RULES_PLAY_SKIRMISH_H

#include "rules/match/match.h"

enum {
    PLAYER_SHIP = 0
};

typedef struct skirmish skirmish;

typedef struct skirmish_desc {
    uint64_t seed;
    uint32_t bot_count; /* they even out the sides, and take each side's factions in turn */
    difficulty skill;
    bool has_player; /* who then has PLAYER_SHIP */
    faction player_faction;
    bool is_endless;
} skirmish_desc;

scree_status skirmish_check_desc(const skirmish_desc *desc, scree_error *error);

/* The shipyard must outlive it. Returns NULL on failure. Destroying accepts NULL. */
skirmish *skirmish_create(scree_context *context, const skirmish_desc *desc, const shipyard *yard,
                          scree_error *error);
void skirmish_destroy(skirmish *fight);

/* One tick. `player` may be NULL for hands off. */
scree_status skirmish_step(skirmish *fight, const ship_controls *player, scree_error *error);

const match *skirmish_match(const skirmish *fight);

/* To set a scene, between ticks. */
field *skirmish_field(skirmish *fight);

#endif
