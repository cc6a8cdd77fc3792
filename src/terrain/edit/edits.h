/* Edits of a terrain. */

#ifndef TERRAIN_EDIT_EDITS_H
#define TERRAIN_EDIT_EDITS_H

#include "terrain/edit/patch.h"
#include "world/world.h"

/* Checks an edit, and makes its record. */
scree_status terrain_edit_record(const ground *source, heap *memory, const scree_edit *edit,
                                 queued_edit **record, scree_error *error);

/* Replaces `staged->edits`, of which it owns a reference, even on failure. Appends tight boxes around the
   samples that changed. Those and the result's arrays come from the world's update arena. */
scree_status terrain_edit_apply(scree_world *world, ground *staged, const queued_edit *edit, arena *scratch,
                                cell_boxes *changed, scree_edit_result *result);

#endif
