/* Meshing again only some slices of a block that has no seams. */

#ifndef TERRAIN_MESHER_SPLICE_H
#define TERRAIN_MESHER_SPLICE_H

#include "terrain/samples/block.h"

/* Slices of cells along Z, from `first` up to `end`, counted from the mesh's origin. */
typedef struct slice_range {
    uint32_t first, end;
} slice_range;

/* Those to replace in a block `depth` cells deep, if its points have changed from the `lowest` slice to the
   `highest`. These may lie outside it. */
slice_range slices_to_replace(int64_t lowest, int64_t highest, uint32_t depth);

/* How many slices of a block's samples meshing them takes. They begin at the range's `first`. */
uint32_t count_slices_read(const sample_block *block, slice_range replaced);

/* Narrows a block to those. */
void keep_slices(sample_block *block, slice_range replaced);

/* Gives, bit for bit, the mesh that the whole block would have: NULL if it has no surface. `patch` is that of
   the narrowed block, and may be NULL. */
scree_status splice_mesh(const scree_mesh *old, const scree_mesh *patch, slice_range replaced, uint32_t depth,
                         double cell_size, heap *memory, scree_mesh **spliced);

#endif
