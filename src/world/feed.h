/* Telling feeds about chunks. */

#ifndef WORLD_FEED_H
#define WORLD_FEED_H

#include "core/heap.h"
#include "world/chunk_table.h"

typedef enum audience {
    ALL_FEEDS,
    COLLISION_FEEDS,
} audience;

/* Has the feeds report a slot again. */
void feeds_notify(chunk_table *table, uint32_t slot, audience feeds);

/* Gives each feed room for `capacity` slots. */
scree_status feeds_reserve(chunk_table *table, heap *memory, uint32_t capacity);

#endif
