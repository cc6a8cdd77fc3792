/* Publishing chunks. A kind of world reserves slots while an update can still fail; the other calls cannot.
 */

#ifndef WORLD_CHUNKS_H
#define WORLD_CHUNKS_H

#include "world/feed.h"

/* Makes sure that `extra` chunks can be added. */
scree_status chunks_reserve(chunk_table *table, heap *memory, uint32_t extra);

/* Returns the slot. Its use is FOR_BOTH. */
uint32_t chunks_add(chunk_table *table, scree_mesh *mesh, const scree_box *bounds, void *owner);
void chunks_replace(chunk_table *table, uint32_t slot, scree_mesh *mesh);
void chunks_move(chunk_table *table, uint32_t slot, const scree_box *bounds); /* tells no feed */
void chunks_remove(chunk_table *table, uint32_t slot);

/* NULL unless the id is that of a current chunk. */
const chunk_slot *chunks_find(const chunk_table *table, uint64_t id);

/* Destroys the feeds too. */
void chunks_free(chunk_table *table);

#endif
