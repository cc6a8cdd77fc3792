/* Taking out the parts of a map that edits have cut off from every anchor. */

#ifndef MAP_DETACH_H
#define MAP_DETACH_H

#include "map/map.h"

/* For each edit of the open update that asks for it: moves the loose parts at the edit from the staged tree
   into the edit's result. */
scree_status detach_loose_parts(map_world *map, arena *scratch);

#endif
