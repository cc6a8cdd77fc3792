/* The belt: a flattened ball about the station, which is kept full of asteroids. */

#ifndef RULES_FIELD_BELT_H
#define RULES_FIELD_BELT_H

#include "rules/field/things.h"

/* Spreads the first asteroids through it. */
scree_status sow_belt(field *rocks, scree_error *error);

/* Once a tick: turns strays back, and lets an asteroid drift in if there are too few. */
scree_status tend_belt(field *rocks, scree_error *error);

#endif
