/* A level's matter as convex cells, each of one volume and material. */

#ifndef BRUSH_MATTER_CELLS_H
#define BRUSH_MATTER_CELLS_H

#include "brush/matter/cutters.h"

typedef struct cell {
    polyhedron shape; /* packed. It points to the planes of its region, and of the level's brushes */
    scree_box bounds; /* padded */
    uint8_t volume, material;
} cell;

typedef LIST_OF(cell) cell_list;

/* Appends cells that fill what is sought in the region, once. The region lies within the maker, if there is
   one. The cells and their order depend on the region and the set of brushes alone. */
scree_status find_cells(const cell_query *query, const polyhedron *region, arena *scratch, cell_list *found);

/* The same for the part of the maker that lies in a box. */
scree_status find_cells_in_box(const cell_query *query, exact_box box, arena *scratch, cell_list *found);

/* Lists the brushes at a box that can make solid, the latest first, and then NULL if the void is solid. */
scree_status find_solid_makers(const level_world *level, level_view view, scree_box box, arena *scratch,
                               brush_list *makers);

#endif
