/* Finding the parts of the staged solid that nothing holds. */

#ifndef BRUSH_MATTER_FLOOD_H
#define BRUSH_MATTER_FLOOD_H

#include "brush/matter/blocks.h"

/* The cells of each part, as indices into the forest's. */
typedef LIST_OF(index_list) loose_parts;

/* Of the parts that lie in or against `shape`, within the box `changed`. */
scree_status find_loose_parts(block_forest *forest, const convex *shape, scree_box changed,
                              const queued_edit *edit, loose_parts *parts);

#endif
