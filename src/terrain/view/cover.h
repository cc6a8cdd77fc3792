/* Covering boxes with chunks at full detail. */

#ifndef TERRAIN_VIEW_COVER_H
#define TERRAIN_VIEW_COVER_H

#include "terrain/store/ground.h"
#include "terrain/view/octree.h"

/* The cells that a box in world units meets or touches, within the bounds. Returns false if there are none.
 */
bool cells_of_region(const ground *source, const scree_box *region, cell_box *cells);

/* How many chunks cover them. */
double chunks_in(const cell_box *cells);

/* Shows the chunks that hold cells of the boxes, and no others. Here a box's `max` is its last cell. */
scree_status cover_boxes(octree *tree, const cell_box *boxes, uint32_t count, arena *scratch);

#endif
