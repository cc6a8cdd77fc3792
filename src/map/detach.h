/* Taking out the parts of a map that edits have cut off from every anchor. */

#ifndef MAP_DETACH_H
#define MAP_DETACH_H

#include "map/edit.h"

/* Moves the loose parts at an edit that has just been carved from the staged tree into its result,
   and widens the edit's bounds around them. */
scree_status detach_loose_parts(map_world *map, map_edit *edit, arena *scratch, scree_edit_result *result);

#endif
