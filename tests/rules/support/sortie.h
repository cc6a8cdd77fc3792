/* A stage on which bots fly some of the ships. */

#ifndef RULES_SUPPORT_SORTIE_H
#define RULES_SUPPORT_SORTIE_H

#include "rules/bots/bots.h"
#include "rules/support/stage.h"

typedef struct sortie {
    stage scene;
    bots *crew;
} sortie;

/* NULL is empty space. */
sortie sortie_open(const match_desc *desc);
void sortie_close(sortie *flight);

/* Looking along -Z. */
int32_t add_bot(sortie *flight, faction which, difficulty skill, vec3 at);

void fly_tick(sortie *flight);
void fly_seconds(sortie *flight, double seconds);

/* Flies until there is one more event of a kind, and gives it. Fails if none comes in time. */
game_event fly_until(sortie *flight, event_kind kind, double most_seconds);

double ship_distance(const sortie *flight, int32_t ship, vec3 to);

#endif
