/* What each operation makes of a patch's samples. */

#ifndef TERRAIN_EDIT_OPERATIONS_H
#define TERRAIN_EDIT_OPERATIONS_H

#include "terrain/edit/patch.h"
#include "terrain/edit/shape.h"
#include "world/world.h"

enum {
    /* Samples this many cells outside a shape, or more, stay as they are. A vertex lies within one cell of
       its two samples, and its normal looks one further. */
    EDIT_BAND = 2,
};

typedef struct terrain_edit {
    queued_edit queued;
    sample_shape shape;
    cell_box reach; /* the samples that it may change, if any */
} terrain_edit;

/* Changes the samples of a box that has one more of the patch's all around it. Each depends only on what was
   there before, so patches that overlap agree. */
scree_status operate_on_patch(const terrain_edit *edit, const cell_box *box, arena *scratch,
                              sample_patch *patch);

/* A bit for each of a row's solid samples whose material is in the set. */
uint64_t row_of_materials(const sample_block *block, uint32_t row, uint64_t solid, const material_set *set);

#endif
