/* Few convex regions that take in some cells, and keep clear of others. */

#ifndef BRUSH_MATTER_CLEARING_H
#define BRUSH_MATTER_CLEARING_H

#include "brush/matter/cells.h"

/* Appends regions that hold all of `cleared` and share no volume with `spared`. They lie within box_with_room
   of the former's corners. Both lists are shuffled. */
scree_status plan_clearing(cell_list cleared, cell_list spared, arena *scratch, polyhedron_list *regions);

#endif
