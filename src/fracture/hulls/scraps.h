/* Scraps: what one convex part has in each of a piece's cells. */

#ifndef FRACTURE_HULLS_SCRAPS_H
#define FRACTURE_HULLS_SCRAPS_H

#include "mesh/convex/polytope.h"

typedef struct scrap {
    polytope shape;
    scree_box bounds;
    double volume;
    uint32_t cell;  /* or NO_INDEX, for one that spans many */
    bool is_shared; /* it may hold material of other pieces */
} scrap;

typedef LIST_OF(scrap) scrap_list;

/* Appends a copy of the shape, unless that is empty. */
scree_status add_scrap(scrap_list *scraps, const polytope *shape, uint32_t cell, bool is_shared,
                       arena *scratch);

/* Replaces the scraps of a part by others, if it can, that are fewer and fill the same space. */
scree_status join_scraps(const polytope *part, scrap_list *scraps, arena *scratch);

#endif
