/* The edited samples: bricks of 8 by 8 by 8 in a tree that is never changed once it is shared. */

#ifndef TERRAIN_STORE_STORE_H
#define TERRAIN_STORE_STORE_H

#include "terrain/samples/block.h"

/* NULL is the empty store. */
typedef struct store store;

/* Both accept NULL. */
store *store_retain(store *shared);
void store_release(store *shared);

/* False only if no brick meets the box. */
bool store_meets(const store *edits, const cell_box *box);

/* Puts the edited samples over a block of the field's, at any level. */
void store_overlay(const store *edits, sample_block *block);

typedef void difference_visitor(void *user, const cell_box *box);

/* Visits boxes that hold all the samples in which two stores may differ. What they share costs nothing. */
void store_visit_differences(const store *a, const store *b, difference_visitor *visit, void *user);

uint64_t store_bytes(const store *edits);

#endif
