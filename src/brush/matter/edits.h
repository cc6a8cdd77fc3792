/* Edits of a level: each becomes one or more brushes. */

#ifndef BRUSH_MATTER_EDITS_H
#define BRUSH_MATTER_EDITS_H

#include "brush/state/level.h"

/* Checks an edit's shape, and makes it. */
scree_status edit_shape_create(const level_world *level, const scree_edit *edit, arena *scratch,
                               convex **shape, scree_error *error);

/* Stages the edit's brushes under `id`, at the staged latest time, unless it changes nothing; then those that
   take out what came loose. Fills in the result, from the world's update arena. */
scree_status edit_apply(level_world *level, const queued_edit *edit, convex *shape, uint64_t id,
                        arena *scratch, scree_edit_result *result);

#endif
