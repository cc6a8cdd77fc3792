/* Boxes under indices that the user chooses: a world's anchors, and a feed's regions. */

#ifndef WORLD_BOX_TABLE_H
#define WORLD_BOX_TABLE_H

#include "core/heap.h"

typedef struct box_entry {
    scree_box box;
    bool used;
} box_entry;

/* Zeroed is empty. The last of the `count` entries is always in use. */
typedef struct box_table {
    box_entry *entries;
    uint32_t count, capacity;
} box_table;

/* Checks the index against `limit`, and the box. A NULL box clears the entry. */
scree_status box_table_set(box_table *table, heap *memory, uint32_t index, uint32_t limit,
                           const scree_box *box, scree_error *error);

scree_status box_table_copy(const box_table *table, heap *memory, box_table *copy);
void box_table_free(box_table *table);

#endif
