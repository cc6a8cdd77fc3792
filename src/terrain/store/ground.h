/* The ground: a terrain's samples, which are its field's, cut off at its bounds, under its edits. */

#ifndef TERRAIN_STORE_GROUND_H
#define TERRAIN_STORE_GROUND_H

#include "terrain/field/field.h"
#include "terrain/store/store.h"

typedef struct ground {
    const field *field;
    store *edits;

    /* Samples on their sides and beyond are air, and no edit changes them. An endless terrain has the limit.
     */
    cell_box bounds;
    bool is_bounded;

    double cell_size;
    int32_t simd;
} ground;

/* As if nothing had been edited. */
scree_status ground_read_unedited(const ground *source, sample_block *block, arena *scratch);

scree_status ground_read(const ground *source, sample_block *block, arena *scratch);

/* Quick, and true of every sample in the box. */
contents ground_classify(const ground *source, const cell_box *box);

#endif
