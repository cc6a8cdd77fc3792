/* The inside of matter: all substances, by id. */

#ifndef RULES_MATTER_INVENTORY_H
#define RULES_MATTER_INVENTORY_H

#include "rules/matter/chronicle.h"

struct inventory {
    substance *items[MOST_LUMPS]; /* in ascending order of id */
    uint32_t count;
    thing_id last_id;
};

struct matter {
    workshop shop;
    inventory things;
    chronicle past;
};

/* NULL for an id that has none. */
substance *inventory_find(const inventory *things, thing_id id);

/* Takes it over. There must be room, and nothing with its id. */
void inventory_insert(inventory *things, substance *body);

/* Hands over a thing that it has. */
substance *inventory_take(inventory *things, thing_id id);

/* These two destroy what they take out. */
void inventory_remove(inventory *things, thing_id id);
void inventory_clear(inventory *things);

/* As matter_take, but with no chronicle. The outcome must be zero. */
scree_status take_blow(const workshop *shop, inventory *things, const blow *dealt, blow_outcome *outcome,
                       scree_error *error);

/* Hands the error of the insides to a caller, whose own may be NULL or hold an earlier one. */
scree_status pass_error_on(scree_status status, scree_error *inner, scree_error *outer);

#endif
