/* The chunks that a world has published, and the feeds that follow them.
   A chunk has a slot, and its id is the slot's index under the slot's generation. */

#ifndef WORLD_CHUNK_TABLE_H
#define WORLD_CHUNK_TABLE_H

#include <scree/feed.h>

/* Which feeds a chunk is for. */
typedef enum chunk_use {
    FOR_BOTH,
    FOR_DRAWING,
    FOR_COLLISION,
} chunk_use;

typedef struct chunk_slot {
    scree_mesh *mesh; /* NULL in a free slot. The kind of world owns it */
    void *owner;      /* the kind's own record of the chunk */
    scree_box bounds;
    uint32_t generation;
    uint32_t next_free;
    chunk_use use;
} chunk_slot;

/* Zeroed is empty. */
typedef struct chunk_table {
    chunk_slot *slots;
    uint32_t capacity;
    uint32_t used_count; /* slots that have ever held a chunk */
    uint32_t free_count, first_free;

    scree_feed *first_feed;
    uint32_t collision_feed_count;
    uint64_t region_changes; /* counts the changes to all feeds' regions */
} chunk_table;

static inline bool is_drawn(const chunk_slot *chunk)
{
    return chunk->mesh && chunk->use != FOR_COLLISION;
}

static inline uint64_t chunk_id(uint32_t slot, uint32_t generation)
{
    return (uint64_t)generation << 32 | slot;
}

#endif
