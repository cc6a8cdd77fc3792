/* Moving the items of a box tree without changing its form, and giving it a good form again. */

#ifndef PHYSICS_BROAD_UPKEEP_H
#define PHYSICS_BROAD_UPKEEP_H

#include "core/box_tree.h"

/* Gives an item a new box where it is. Returns how much its node's area grew, as a share of what it was:
   less than zero if it shrank, and at most `most_growth`. It changes nothing, and returns infinity, if the
   node would grow by more than that. */
float box_tree_shift(box_tree *tree, uint32_t handle, aabb box, float most_growth);

/* Builds it anew from its items, which keep their handles. There must be some. */
void box_tree_rebuild(box_tree *tree);

#endif
