/* Breaking a solid by the user's convex cells. They need not fit together as a diagram's do, so each in turn
   is cut out of what the earlier ones have left. */

#ifndef FRACTURE_PEEL_H
#define FRACTURE_PEEL_H

#include "fracture/cut/cut.h"

typedef LIST_OF(draft) draft_list;

/* Start one zeroed, with its recipe, description and memory. */
typedef struct peeler {
    const pattern_recipe *recipe;
    const scree_fracture_desc *desc;
    arena *memory;

    uint32_t cell, first_plane;
    draft_list pieces;   /* what has broken off; a draft's index is its tag */
    draft_list waiting;  /* remainders that the current cell has yet to cut, the last one next */
    draft_list passed;   /* and those that it has */
    uint32_t cell_count; /* that held material */
    uint32_t last_filled_cell;
} peeler;

scree_status peel_begin(peeler *peel, scree_solid *solid);

/* Takes the drafts of a finished cut, if there is one, and starts the next. If none is left, the cut stays
   without a solid, and `pieces` ends with the remainders. */
scree_status peel_advance(peeler *peel, cut_state *cut);

void peel_release(peeler *peel);

#endif
