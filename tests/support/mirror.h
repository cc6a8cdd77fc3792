/* A consumer's copy of a world, kept from a feed alone, which holds the feed to its promises as it reads. */

#ifndef SUPPORT_MIRROR_H
#define SUPPORT_MIRROR_H

#include <scree/scree.h>

typedef struct mirrored_chunk {
    uint64_t id; /* 0 where the slot is free */
    scree_mesh *mesh;
    scree_collider *collider; /* from a collision feed only */
    scree_box cell;
    uint32_t last_read;
} mirrored_chunk;

typedef struct mirror {
    scree_world *world;
    scree_feed *feed;
    bool has_colliders;

    mirrored_chunk *slots; /* by the low half of the id */
    uint32_t slot_count, chunk_count, read_count;
} mirror;

/* Both have read their feed once. The second follows one region, or the whole world if that is NULL. */
mirror mirror_create(scree_world *world);
mirror mirror_create_collision(scree_world *world, const scree_box *region);

/* Call this before the world is destroyed. */
void mirror_destroy(mirror *copy);

/* Reads up to `limit` changes, or all of them, and returns how many there were. */
uint32_t mirror_read_some(mirror *copy, uint32_t limit);
uint32_t mirror_read(mirror *copy);

/* Steps `*chunk` to the next chunk, from NULL to the first. Returns false after the last. */
bool mirror_next(const mirror *copy, const mirrored_chunk **chunk);

/* NULL if the mirror does not hold the chunk. */
const mirrored_chunk *mirror_find(const mirror *copy, uint64_t id);

/* Reads on, and compares ids, cells, meshes and colliders with those of a new feed on the whole world. */
void assert_mirror_catches_up(mirror *copy);

void assert_same_mesh(const scree_mesh *a, const scree_mesh *b);
void assert_same_collider(const scree_collider *a, const scree_collider *b);

#endif
