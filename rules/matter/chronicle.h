/* The blows that have made each thing what it is. A piece's mesh and hulls take some 70 KB, but the blows
   that broke it off only some hundred bytes, so a save of all things holds those where they are few. */

#ifndef RULES_MATTER_CHRONICLE_H
#define RULES_MATTER_CHRONICLE_H

#include "core/arena.h"
#include "core/save.h"
#include "rules/matter/inventory.h"

enum {
    LONGEST_HISTORY = 128, /* blows, of one thing and those that it came from */
    MOST_DEEDS = 1 << 15,
};

/* A blow that was taken. Deeds are counted from 1. */
typedef struct deed {
    blow dealt;
    thing_id first_new;
    uint32_t previous; /* of its target; 0 if it has none */
    uint32_t depth;
} deed;

/* Zeroed is empty. */
typedef struct chronicle {
    deed *deeds;
    uint32_t count, capacity;
} chronicle;

void chronicle_clear(chronicle *past);

/* Makes room for one more deed, so that noting it cannot fail. */
scree_status chronicle_reserve(chronicle *past, heap *memory);

/* Returns the deed, or 0 if the history is not known or grows too long. */
uint32_t chronicle_note(chronicle *past, const blow *dealt, uint32_t previous, thing_id first_new);

/* What some things' histories need of a deed. */
typedef struct deed_need {
    bool is_needed;
    uint32_t new_things; /* a bit for each */
} deed_need;

/* Adds to the needs, of which there is one for each deed. The thing must have a history. */
void chronicle_trace(const chronicle *past, const substance *body, deed_need *needs);

/* `needs` may be NULL for none. */
void chronicle_write(const chronicle *past, const deed_need *needs, save_writer *writer);

/* Deals what was written to an empty inventory, which then has the things that were traced. */
scree_status chronicle_retell(save_reader *reader, const workshop *shop, inventory *stage,
                              scree_error *error);

#endif
