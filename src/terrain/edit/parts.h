/* Finding the parts of the ground that an edit has left loose. Solid samples hang together along the axes. */

#ifndef TERRAIN_EDIT_PARTS_H
#define TERRAIN_EDIT_PARTS_H

#include "terrain/edit/brick_mask.h"
#include "terrain/edit/operations.h"

enum {
    /* A part whose samples lie further apart than this along an axis stays, which bounds the search. */
    MOST_LOOSE_CELLS = 128,
};

/* Solid samples that hang together within one brick. */
typedef struct clump {
    int32_t corner[3];
    brick_mask samples;
} clump;

typedef struct ground_part {
    LIST_OF(clump) clumps;
    cell_box box; /* around its samples */
} ground_part;

typedef LIST_OF(ground_part) ground_parts;

/* Of the parts that have a sample within a cell of the edit's shape, those that are not too large, have no
   indestructible sample, and have none within a cell of an anchor. If that is all of them, in a bounded
   terrain without anchors, the one with the most samples is left out. */
scree_status find_loose_ground(const ground *source, const box_table *anchors, const terrain_edit *edit,
                               arena *scratch, ground_parts *parts);

#endif
