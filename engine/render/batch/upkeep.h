/* Keeping the pool in order as chunks come and go, a little in each frame. */

#ifndef RENDER_BATCH_UPKEEP_H
#define RENDER_BATCH_UPKEEP_H

#include "render/batch/draw_list.h"

/* A batch is at rest once it has not changed for so many frames. */
enum {
    FRAMES_TO_REST = 16
};

/* Moves chunks out of a page that is draining, and closes the gaps in batches that have come to rest.
   It records commands, so call it outside rendering. Nothing that is drawn changes. */
scree_status keep_up_worlds(draw_list *draws, scree_error *error);

#endif
