/* Undo and redo for one world. Its snapshots share their chunks, so a step costs little. */

#ifndef SANDBOX_COMMON_HISTORY_H
#define SANDBOX_COMMON_HISTORY_H

#include "sandbox/scene.h"

enum {
    MOST_UNDO_STEPS = 128 /* beyond these, the oldest is forgotten */
};

typedef struct snapshot_stack {
    scree_snapshot *items[MOST_UNDO_STEPS];
    uint32_t count;
} snapshot_stack;

/* Start it zeroed. */
typedef struct history {
    snapshot_stack past, future;
} history;

/* clang-format off */
#define HISTORY_HELP {"Ctrl + Z, Y", "undo, redo"}
/* clang-format on */

/* Call it before the update that applies the first edit of a stroke. */
scree_status history_remember(history *steps, const scree_world *world, scree_error *error);

/* Undoes on Control and Z, and redoes with Shift or on Control and Y. `went_back` may be NULL; it says
   whether the world was restored. */
scree_status history_follow_keys(history *steps, scree_world *world, scene_frame *frame, bool *went_back,
                                 scree_error *error);

void history_free(history *steps);

#endif
