/* All substances, by id. */

#ifndef RULES_MATTER_INVENTORY_H
#define RULES_MATTER_INVENTORY_H

#include "rules/matter/substance.h"

typedef struct inventory {
    substance *items[MOST_LUMPS]; /* in ascending order of id */
    uint32_t count;
    thing_id last_id;
} inventory;

/* NULL for an id that has none. */
substance *inventory_find(const inventory *things, thing_id id);

/* Takes it over. There must be room, and nothing with its id. */
void inventory_insert(inventory *things, substance *body);

/* Hands over a thing that it has. */
substance *inventory_take(inventory *things, thing_id id);

/* These two destroy what they take out. */
void inventory_remove(inventory *things, thing_id id);
void inventory_clear(inventory *things);

/* Hands the error of the insides to a caller, whose own may be NULL or hold an earlier one. */
scree_status pass_error_on(scree_status status, scree_error *inner, scree_error *outer);

#endif
