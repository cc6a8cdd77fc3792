/* The faces and edges of a chunk that are split, because a chunk there is finer, and the samples on them.

   The parts of a chunk are its *places*, numbered like the nodes of a cell and like neighbours: the inside,
   six faces, twelve edges and eight corners. Points count in half steps from the chunk's first corner. */

#ifndef TERRAIN_MESHER_BORDERS_H
#define TERRAIN_MESHER_BORDERS_H

#include "terrain/mesher/contour.h"
#include "terrain/mesher/mesher.h"
#include "terrain/mesher/vertices.h"

enum {
    HALF_STEPS = 2 * CHUNK_CELLS
};

/* The places that are split, and those of them that have a slab of samples, in the order of reading. */
typedef struct border_plan {
    uint32_t split;
    uint32_t slab_count;
    uint8_t slab_places[NODE_COUNT];
} border_plan;

typedef struct chunk_borders {
    uint32_t split; /* a bit for each place */

    /* For each split place, the finer samples on and round it. An edge shares those of a split face. Only the
       samples, the corner and the tick are set at first. */
    crossed_edges places[NODE_COUNT];
    sample_block slabs[NODE_COUNT];

    /* Bit x of [z][y]: the cell has a split edge, and may hold surface. */
    uint32_t seam_cells[CHUNK_CELLS][CHUNK_CELLS];
} chunk_borders;

/* 0, 1 or 2: a coordinate of the place, given one of the point. */
static inline uint32_t side_of_chunk(uint32_t coordinate)
{
    return (uint32_t)(coordinate > 0) + (uint32_t)(coordinate >= HALF_STEPS);
}

static inline uint32_t place_of(uint32_t x, uint32_t y, uint32_t z)
{
    return side_of_chunk(x) + 3 * side_of_chunk(y) + 9 * side_of_chunk(z);
}

static inline bool is_split(const chunk_borders *borders, uint32_t place)
{
    return (borders->split >> place) & 1;
}

/* `finer` is as in a mesh_request. */
border_plan plan_borders(uint32_t finer);

block_shape slab_shape(const block_shape *coarse, uint32_t place);

/* Reads the finer samples. Takes from `cells` the vertices on split edges and the triangles of the cells that
   have such an edge. `tick` is that of the finer level, and `borders` is zeroed. */
scree_status read_borders(const mesh_request *request, float tick, arena *scratch, surface_cells *cells,
                          chunk_borders *borders);

#endif
