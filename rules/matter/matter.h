/* The geometry of all things, with no place and no motion. It changes only by blows, each of which is a few
   numbers in a thing's own frame. The same blows in the same order give the same things, ids and bits
   everywhere, so they are all that another machine needs to be told. */

#ifndef RULES_MATTER_MATTER_H
#define RULES_MATTER_MATTER_H

#include "rules/craft/ships.h"
#include "rules/matter/blows.h"

typedef struct matter matter;

enum {
    EVERY_THING = 0
};

/* The shipyard must outlive it. Returns NULL on failure. Destroying accepts NULL. */
matter *matter_create(scree_context *context, const shipyard *yard, scree_error *error);
void matter_destroy(matter *stuff);

/* What a carve cuts off becomes things of its own: asteroids too, if they are large parts of one. A carve
   that leaves only a crumb ends its target. A blow that makes no sense is an error, and changes nothing. */
scree_status matter_take(matter *stuff, const blow *dealt, blow_outcome *outcome, scree_error *error);

/* NULL for an id that has none. */
const lump *matter_find(const matter *stuff, thing_id id);

/* All of them, in ascending order of id, and then NULL. */
const lump *matter_at(const matter *stuff, uint32_t index);

/* Of one thing's geometry, or 0 if there is none; and of all. */
uint64_t matter_hash_of(const matter *stuff, thing_id id);
uint64_t matter_hash(const matter *stuff);

/* Saves one thing, or EVERY_THING. Returns the size, and writes the save unless `buffer` is NULL. Returns 0
   on failure, as when the buffer is too small. */
size_t matter_save(const matter *stuff, thing_id id, void *buffer, size_t capacity, scree_error *error);

/* A save of one thing adds it, or replaces what has its id. A save of all replaces all. What is loaded goes
   on bit for bit as what was saved. A failure changes nothing. */
scree_status matter_load(matter *stuff, const void *save, size_t size, scree_error *error);

#endif
