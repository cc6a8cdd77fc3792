/* Telling feeds about chunks. */

#ifndef WORLD_FEED_H
#define WORLD_FEED_H

#include "core/arena.h"
#include "world/chunk_table.h"

typedef enum audience {
    ALL_FEEDS,
    COLLISION_FEEDS,
} audience;

/* Has the feeds report a slot again. */
void feeds_notify(chunk_table *table, uint32_t slot, audience feeds);

/* Gives each feed room for `capacity` slots. */
scree_status feeds_reserve(chunk_table *table, heap *memory, uint32_t capacity);

typedef LIST_OF(scree_box) region_list;

/* Appends those of all collision feeds. */
scree_status feeds_list_regions(const chunk_table *table, arena *scratch, region_list *regions);

#endif
