/* A world's chunks in the order of Morton's curve, cut into batches of neighbours as a B-tree's leaves are.
   A batch is culled as a whole first, keeps to one page, and at rest is one range of triangles. */

#ifndef RENDER_BATCH_GROUPING_H
#define RENDER_BATCH_GROUPING_H

#include "render/batch/pool/packing.h"

/* A batch splits beyond either. */
enum {
    BATCH_CHUNKS = 64,
    BATCH_TRIANGLES = 1 << 16,
};

typedef struct curve_point {
    uint64_t steps[3];
} curve_point;

typedef struct batched_chunk {
    scree_mesh *mesh; /* retained; NULL where there is no chunk */
    scree_box cell;
    bool is_waiting; /* its index is in the list of those to upload */

    resident_mesh resident; /* of an older mesh, if it is waiting */
    curve_point place;
    struct chunk_batch *batch;
} batched_chunk;

typedef struct chunk_batch {
    uint32_t number;
    uint32_t count;
    uint32_t members[BATCH_CHUNKS + 1]; /* along the curve */

    uint64_t triangle_counts[LAYER_COUNT];
    scree_box bounds;

    bool has_changed;     /* since the last frame */
    uint32_t frames_left; /* until it counts as at rest; 0 if it is */
} chunk_batch;

/* Start one as `(chunk_grouping){.memory = heap}`. */
typedef struct chunk_grouping {
    heap *memory;

    batched_chunk *chunks; /* by the low bits of their ids */
    uint32_t chunk_capacity;

    chunk_batch **batches; /* along the curve; none is empty */
    uint32_t batch_count, batch_capacity;

    chunk_batch *spare;
    uint32_t last_number;
    double curve_step; /* set by the first chunk */
} chunk_grouping;

/* Frees the arrays, but not what the chunks hold. */
void grouping_destroy(chunk_grouping *grouping);

curve_point grouping_place(chunk_grouping *grouping, scree_box cell);
bool curve_precedes(const curve_point *a, const curve_point *b);

/* The page of the chunk that is next to a place along the curve, or NULL. */
pool_page *grouping_page_near(const chunk_grouping *grouping, const curve_point *place);

/* Makes sure that the next chunk can be put. */
scree_status grouping_reserve(chunk_grouping *grouping);

/* Adds a chunk at that place or moves it there, and takes note of its resident mesh. */
void grouping_put(chunk_grouping *grouping, uint32_t index, const curve_point *place);

/* Accepts a chunk that is in no batch. */
void grouping_remove(chunk_grouping *grouping, uint32_t index);

#endif
