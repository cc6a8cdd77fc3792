/* A map's chunk: the framed region of one cell, immutable and shared between the map and its snapshots.

   A chunk is complete in itself and knows nothing of its neighbours, so chunks are edited in parallel.
   They are made to fit together only when they are meshed (see seams.h). */

#ifndef MAP_CHUNK_H
#define MAP_CHUNK_H

#include "core/atomic.h"
#include "polygon/region.h"

/* side ^ 1 is the opposite one. */
typedef enum cell_side {
    SIDE_LEFT,
    SIDE_RIGHT,
    SIDE_BOTTOM,
    SIDE_TOP,
    SIDE_COUNT,
} cell_side;

/* One edge of the frame. It ends where the next span of its side starts, or at the corner. */
typedef struct span {
    int32_t start;
    uint32_t inside; /* a label */
} span;

typedef struct map_chunk {
    shared_count references;
    uint32_t edge_count;
    uint32_t first_spans[SIDE_COUNT + 1];
    span spans[]; /* those of each side in turn; the edges follow them */
} map_chunk;

/* Copies a framed region to the arena's heap. A region without any solid needs no chunk, and gives NULL. */
scree_status chunk_create(region area, arena *scratch, map_chunk **result);

static inline map_chunk *chunk_retain(map_chunk *chunk)
{
    if (chunk)
        shared_add(&chunk->references, 1);

    return chunk;
}

static inline void chunk_release(map_chunk *chunk)
{
    if (chunk && shared_drop(&chunk->references))
        heap_free(chunk);
}

static inline region chunk_region(const map_chunk *chunk)
{
    return (region){(const edge *)(chunk->spans + chunk->first_spans[SIDE_COUNT]), chunk->edge_count};
}

static inline uint32_t chunk_inner_edge_count(const map_chunk *chunk)
{
    return chunk ? chunk->edge_count - chunk->first_spans[SIDE_COUNT] : 0;
}

static inline const span *chunk_spans(const map_chunk *chunk, cell_side side)
{
    return chunk->spans + chunk->first_spans[side];
}

static inline uint32_t chunk_span_count(const map_chunk *chunk, cell_side side)
{
    return chunk->first_spans[side + 1] - chunk->first_spans[side];
}

static inline bool side_is_upright(cell_side side)
{
    return side <= SIDE_RIGHT;
}

static inline int32_t along_side(cell_side side, grid_point point)
{
    return side_is_upright(side) ? point.y : point.x;
}

static inline cell_side side_of_frame_edge(const edge *line)
{
    bool level = line->from.y == line->to.y;
    return (cell_side)(2 * level + (level == (line->left == LABEL_OUTSIDE)));
}

/* Whether two chunks of one cell show a neighbour the same side. Either may be NULL. */
bool chunks_share_side(const map_chunk *a, const map_chunk *b, cell_side side);

#endif
