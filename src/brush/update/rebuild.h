/* The jobs of an update. Each writes to one revision, and reads the rest. */

#ifndef BRUSH_UPDATE_REBUILD_H
#define BRUSH_UPDATE_REBUILD_H

#include "brush/state/level.h"

/* Whether nothing that is published can be kept. */
static inline bool rebuilds_all(const level_world *level)
{
    return level->entry_count == 0 || level->update.state.void_volume != level->state.void_volume;
}

/* Gives the revision its tiles, without a mesh where the patch looks different, and its moved points. */
scree_status recarve(const level_world *level, revision *revised, arena *scratch);

/* The last step of that. */
scree_status find_moved_points(revision *revised, arena *scratch);

/* Drops the meshes that a revision's moved points may be stitched into. Only one thread does this. */
scree_status unstitch_around(level_world *level, const revision *revised);

/* Gives each of the revision's tiles a mesh. */
scree_status restitch(const level_world *level, revision *revised, arena *scratch);

#endif
