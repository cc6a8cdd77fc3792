/* The chunks that a world has published, and the feeds that follow them.

   A chunk has a slot, and its id is the slot's index under the slot's generation. A kind of world reserves
   slots while an update can still fail; the calls that publish then cannot. */

#ifndef WORLD_CHUNKS_H
#define WORLD_CHUNKS_H

#include "core/heap.h"

#include <scree/feed.h>

typedef struct chunk_slot {
    scree_mesh *mesh; /* NULL in a free slot. The kind of world owns it */
    void *owner;      /* the kind's own record of the chunk */
    scree_box bounds;
    uint32_t generation;
    uint32_t next_free;
} chunk_slot;

/* Zeroed is empty. */
typedef struct chunk_table {
    chunk_slot *slots;
    uint32_t capacity;
    uint32_t used_count; /* slots that have ever held a chunk */
    uint32_t free_count, first_free;

    scree_feed *first_feed;
    uint32_t collision_feed_count;
} chunk_table;

static inline uint64_t chunk_id(uint32_t slot, uint32_t generation)
{
    return (uint64_t)generation << 32 | slot;
}

/* Makes sure that `extra` chunks can be added. */
scree_status chunks_reserve(chunk_table *table, heap *memory, uint32_t extra);

/* Returns the slot. */
uint32_t chunks_add(chunk_table *table, scree_mesh *mesh, const scree_box *bounds, void *owner);
void chunks_replace(chunk_table *table, uint32_t slot, scree_mesh *mesh);
void chunks_remove(chunk_table *table, uint32_t slot);

/* NULL unless the id is that of a current chunk. */
const chunk_slot *chunks_find(const chunk_table *table, uint64_t id);

/* Destroys the feeds too. */
void chunks_free(chunk_table *table);

typedef enum audience {
    ALL_FEEDS,
    COLLISION_FEEDS,
} audience;

/* Has the feeds report a slot again. */
void feeds_notify(chunk_table *table, uint32_t slot, audience feeds);

/* Gives each feed room for `capacity` slots. */
scree_status feeds_reserve(chunk_table *table, heap *memory, uint32_t capacity);

#endif
