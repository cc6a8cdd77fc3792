/* The GPU's memory for all worlds and meshes: a few large pages, each a buffer of vertices and one of
   triangles. Indices count from the start of their page, so one call can draw all that it holds.

   Nothing is written in place. What changes gets new ranges, and the old ones are retired: they are handed
   out again only when the GPU has finished every frame that could read them. */

#ifndef RENDER_BATCH_POOL_GEOMETRY_POOL_H
#define RENDER_BATCH_POOL_GEOMETRY_POOL_H

#include "gpu/queue.h"

enum {
    POOL_MAX_PAGES = 256,

    /* A page has room for this many triangles to each vertex, as a closed, smooth surface needs. */
    TRIANGLES_PER_VERTEX = 2,
    TRIANGLE_SIZE = 3 * sizeof(uint32_t),

    /* For so many frames in a row a page must be more than is needed, before it is emptied and freed. */
    POOL_PATIENCE = 60,
};

typedef enum page_store {
    STORE_VERTICES,
    STORE_TRIANGLES,
    STORE_COUNT,
} page_store;

typedef struct pool_page {
    gpu_buffer buffers[STORE_COUNT];
    range_allocator *ranges[STORE_COUNT];
    uint32_t place; /* among the pool's pages */

    bool is_private; /* it was made for one mesh, too large to share a page */
} pool_page;

typedef struct retired_range {
    pool_page *page;
    page_store store;
    taken_range range;
    uint64_t submission; /* the last that may use it */
} retired_range;

typedef struct geometry_pool {
    gpu_queue *queue;
    uint32_t page_vertices;

    pool_page *pages[POOL_MAX_PAGES]; /* with gaps */
    pool_page *draining;              /* takes nothing new, and what it holds should move out; may be NULL */
    uint32_t frames_oversized;

    /* A tournament of the pages, from node 1 on: the most room that any beneath a node may have, in vertices.
     */
    uint32_t room[2 * POOL_MAX_PAGES];

    /* Oldest first. There is room for every range that is out, so retiring cannot fail. */
    retired_range *retired;
    uint32_t retired_count, retired_capacity, ranges_out;
} geometry_pool;

/* A range in each buffer of one page. */
typedef struct pool_room {
    pool_page *page;
    taken_range ranges[STORE_COUNT];
} pool_room;

/* Makes the first page. The pool needs closing even after a failure. */
scree_status geometry_pool_open(geometry_pool *geometry, gpu_queue *queue, uint32_t page_vertices,
                                scree_error *error);
void geometry_pool_close(geometry_pool *geometry);

/* Both counts are above 0. It tries `preferred`, which may be NULL, then the first page with room, and makes
   a page only if there is none. */
scree_status geometry_pool_take(geometry_pool *geometry, const uint32_t counts[STORE_COUNT],
                                pool_page *preferred, pool_room *room, scree_error *error);

/* From that page alone. Gives none if it cannot. */
taken_range geometry_pool_take_triangles(geometry_pool *geometry, pool_page *page, uint32_t count);

/* Takes the first `count` off a range of triangles, as a range of their own. Gives none for want of memory.
 */
taken_range geometry_pool_split_triangles(geometry_pool *geometry, pool_page *page, taken_range *range,
                                          uint32_t count);

/* Accepts none, and zeroes the range. */
void geometry_pool_retire(geometry_pool *geometry, pool_page *page, page_store store, taken_range *range);

/* Once a frame: makes the next page before it is needed, or drains one that is not, and frees empty ones. */
void geometry_pool_tend(geometry_pool *geometry);

#endif
