/* What costs a ship its shield, and who is to blame. A ship with none left is destroyed at the end of the
   tick. */

#ifndef RULES_MATCH_DAMAGE_H
#define RULES_MATCH_DAMAGE_H

#include "rules/match/members.h"

typedef struct harm {
    event_kind kind;  /* EVENT_SHIP_HIT or EVENT_CRASH */
    int32_t attacker; /* an enemy, or NO_SHIP */
    double damage;
    vec3 at;
    vec3 from; /* of length 1, towards where it came from */
} harm;

/* It is strongest in the middle. */
typedef struct shock_wave {
    int32_t ship; /* whose enemies it harms and throws */
    vec3 at;
    double radius, damage, speed;
} shock_wave;

void harm_ship(match *game, int32_t index, const harm *done);

/* On a ball: from 1 in the middle to a third at the edge, and 0 beyond. */
double strength_of_wave(const shock_wave *wave, vec3 center, double radius);
scree_status shock_ships(match *game, const shock_wave *wave, scree_error *error);

/* A strike on a thing, whose ore goes to the ship that dealt it. */
scree_status strike_thing(match *game, const strike *hit, scree_error *error);

/* After the physics' step, before any body is changed. */
void suffer_crashes(match *game);

#endif
