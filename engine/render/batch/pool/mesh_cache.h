/* The single meshes that are in the pool. One is packed once for each set of materials that it is drawn with.
 */

#ifndef RENDER_BATCH_POOL_MESH_CACHE_H
#define RENDER_BATCH_POOL_MESH_CACHE_H

#include "core/index_table.h"
#include "render/batch/pool/packing.h"

/* A mesh that is not drawn for so many frames is dropped. */
enum {
    FRAMES_KEPT_UNDRAWN = 120
};

typedef struct cached_mesh {
    scree_mesh *mesh; /* retained, so that no other can have its address */
    uint64_t materials_id;
    uint32_t frames_undrawn;
    resident_mesh resident;
} cached_mesh;

/* Start one as `(mesh_cache){.geometry = pool, .memory = {.memory = heap}}`. */
typedef struct mesh_cache {
    geometry_pool *geometry;

    arena memory; /* of the entries and their table, which are made anew to grow */
    cached_mesh *entries;
    uint32_t count, capacity;
    index_table table;
} mesh_cache;

void mesh_cache_destroy(mesh_cache *cache);

/* Uploads the mesh if it is not there. */
scree_status mesh_cache_fetch(mesh_cache *cache, scree_mesh *mesh, const material_set *materials,
                              arena *scratch, resident_mesh *resident, scree_error *error);

/* Once a frame, before any fetch. Drops what is no longer drawn, and some of what is in a draining page. */
void mesh_cache_sweep(mesh_cache *cache);

#endif
