/* The vertices on the edges that the surface crosses. */

#ifndef TERRAIN_MESHER_VERTICES_H
#define TERRAIN_MESHER_VERTICES_H

#include "mesh/mesh.h"
#include "terrain/mesher/cells.h"

/* A vertex lies an odd number of these along its edge, so never on a corner, and no triangle is flat. Across
   a chunk, positions take 15 bits even on a seam, which leaves a float 9 for the size of a cell. */
enum {
    TICK_BITS = 9,
    TICKS_PER_STEP = 1 << TICK_BITS,
};

/* In world units. */
static inline float tick_at_level(double cell_size, uint32_t level)
{
    return (float)(cell_size * (1U << level) / TICKS_PER_STEP);
}

/* Edges of one block, and where their vertices go in the mesh. */
typedef struct crossed_edges {
    const sample_block *samples;
    uint32_t corner[3]; /* the keys' coordinates of sample (1, 1, 1), in steps from the mesh's origin */
    float tick;         /* in world units */

    uint32_t *keys;
    uint32_t count, first_vertex;
} crossed_edges;

static inline size_t sample_at(const crossed_edges *edges, uint32_t x, uint32_t y, uint32_t z)
{
    return sample_index(edges->samples, x + 1 - edges->corner[0], y + 1 - edges->corner[1],
                        z + 1 - edges->corner[2]);
}

static inline size_t lower_sample(const crossed_edges *edges, uint32_t key)
{
    return sample_at(edges, key_coordinate(key, 0), key_coordinate(key, 1), key_coordinate(key, 2));
}

static inline size_t axis_stride(const sample_block *samples, uint32_t axis)
{
    const size_t strides[] = {1, samples->row_stride, samples->slice_stride};

    return strides[axis];
}

/* Sets their positions and normals. */
typedef void vertex_placer(const crossed_edges *edges, scree_mesh *mesh);
DECLARE_KERNELS(vertex_placer, place_edge_vertices);

#endif
