/* Meshing many chunks at once on a GPU: plain data, and the table that libscree-gpu fills.

   A sample travels as one word, with its value in bits 0 to 15 and its material in bits 16 to 23. A block's
   words are tightly packed, along X, then Y, then Z. */

#ifndef TERRAIN_VIEW_ACCELERATOR_H
#define TERRAIN_VIEW_ACCELERATOR_H

#include "core/accelerator.h"
#include "terrain/field/recipe.h"
#include "terrain/mesher/cases.h"
#include "terrain/mesher/mesher.h"

/* This bounds a submission's time, and its buffers. */
enum {
    MOST_BATCH_CHUNKS = 32
};

typedef struct marching_chunk {
    block_shape block; /* as in a mesh_request */
    float tick;        /* see vertices.h */
    uint32_t split;    /* see borders.h */
} marching_chunk;

typedef struct marching_batch {
    const marching_chunk *chunks;
    uint32_t count;
    const cube_case *cases;

    /* The first so many chunks are sampled on the GPU, and so are the finer slabs that their seams need. */
    uint32_t sampled_count;
    const block_shape *slabs;
    uint32_t slab_count;
    const field_recipe *recipe;
    cell_box bounds;

    /* Both are called on the caller's thread, in order of index. The first writes the words of a chunk that
       the GPU does not sample. The second is lent a chunk's surface, and the words of all the slabs. */
    scree_status (*give_samples)(void *user, uint32_t index, uint32_t *words);
    scree_status (*take_surface)(void *user, uint32_t index, const plain_surface *surface,
                                 const uint32_t *slab_words);
    void *user;
} marching_batch;

typedef struct terrain_accelerator {
    /* After a failure, which the GPU notes, some surfaces or all have not been taken. */
    void (*march)(scree_gpu *gpu, const marching_batch *batch);
} terrain_accelerator;

#endif
