/* Taking loose parts out of the ground. */

#ifndef TERRAIN_EDIT_DETACH_H
#define TERRAIN_EDIT_DETACH_H

#include "terrain/edit/operations.h"

/* Follows the edit, as terrain_edit_apply does. Gives the result its pieces, and widens `bounds` to their
 * cells. */
scree_status detach_from_ground(scree_world *world, ground *staged, const terrain_edit *edit, arena *scratch,
                                cell_boxes *changed, scree_edit_result *result, cell_box *bounds);

#endif
