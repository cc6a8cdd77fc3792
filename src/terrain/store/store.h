/* The edited samples: bricks of 8 by 8 by 8 in a tree that is never changed once it is shared. */

#ifndef TERRAIN_STORE_STORE_H
#define TERRAIN_STORE_STORE_H

#include "core/save.h"
#include "terrain/store/brick.h"

/* NULL is the empty store. */
typedef struct store store;

/* Both accept NULL. */
store *store_retain(store *shared);
void store_release(store *shared);

/* False only if no brick meets the box. */
bool store_meets(const store *edits, const cell_box *box);

/* Puts the edited samples over a block of the field's, at any level. Air keeps the field's material. */
void store_overlay(const store *edits, sample_block *block);

typedef void difference_visitor(void *user, const cell_box *box);

/* Visits boxes that hold all the samples in which two stores may differ. What they share costs nothing. */
void store_visit_differences(const store *a, const store *b, difference_visitor *visit, void *user);

uint64_t store_bytes(const store *edits);

/* A brick is named by its first sample, within SCREE_TERRAIN_LIMIT. Gives NULL if nothing is edited there. */
const sample_brick *store_find(const store *edits, const int32_t corner[3]);

/* Sets a brick, in copies of whatever else is shared. After a failure the store is only fit to release. */
scree_status store_put(store **edits, heap *memory, const int32_t corner[3], const open_brick *open);

typedef void brick_visitor(void *user, const int32_t corner[3], const sample_brick *brick);

/* The order follows from their places alone. */
void store_visit_bricks(const store *edits, brick_visitor *visit, void *user);

void store_save(const store *edits, save_writer *writer);

typedef struct store_limits {
    cell_box allowed; /* an edited sample outside is bad data */
    cell_box kept;    /* and one outside this is left out */
    uint32_t material_count;
} store_limits;

/* Fills an empty store, which needs releasing even on failure. Reports bad data as a bare status. */
scree_status store_load(store **edits, heap *memory, save_reader *reader, const store_limits *limits);

#endif
