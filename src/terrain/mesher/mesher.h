/* From samples to triangles. */

#ifndef TERRAIN_MESHER_MESHER_H
#define TERRAIN_MESHER_MESHER_H

#include "terrain/samples/block.h"

/* Fills a block that the mesher has made, one level finer than the one that it meshes. */
typedef scree_status sample_reader(const void *user, sample_block *block, arena *scratch);

/* The bit of the neighbour at this offset, each part of which is -1, 0 or 1. */
static inline uint32_t neighbor_bit(int x, int y, int z)
{
    return 1U << ((x + 1) + 3 * (y + 1) + 9 * (z + 1));
}

/* The part of a mesh that a GPU makes: all but its seams. These are the first vertices and triangles. */
typedef struct plain_surface {
    uint32_t vertex_count, triangle_count;
    const float *positions, *normals;
    const uint32_t *vertex_materials, *indices, *materials;

    /* Only with seams. For each row of points, by z and then y, a bit for each solid one: a word for those
       from 0 to 31, and a word for those from 1 to 32. */
    const uint32_t *signs;
} plain_surface;

typedef struct mesh_request {
    /* Up to CHUNK_CELLS cells along each axis, and one more sample all around them for the normals.
       So a size is three more than the cells. */
    const sample_block *samples;
    double cell_size; /* at level 0, with 9 significant bits at most */
    int32_t simd;

    /* The neighbours across a face or an edge that are meshed one level finer. If there are any, the block is
       a whole chunk. */
    uint32_t finer;
    sample_reader *read_finer;
    const void *user;

    /* May be NULL. If this is given, only the block's shape counts, and it need have no room. */
    const plain_surface *plain;
} mesh_request;

/* The mesh's origin is the first corner of the cells, and it comes from the arena's heap. Gives NULL where
   there is no surface. Meshes of blocks that touch have the same world positions on their seam, and together
   are closed and manifold. Solid samples hang together along the axes only. Normals are of unit length and
   UVs are zero. The arena is left as it was. */
scree_status mesh_samples(const mesh_request *request, arena *scratch, scree_mesh **mesh);

#endif
