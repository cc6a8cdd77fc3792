/* A level's records in the queue of edits, and what the level will be after them. */

#ifndef BRUSH_UPDATE_QUEUE_H
#define BRUSH_UPDATE_QUEUE_H

#include "brush/state/level.h"

typedef enum change_kind {
    CHANGE_EDIT, /* takes the next id when it is applied */
    CHANGE_ADD,
    CHANGE_REPLACE,
    CHANGE_REMOVE,
    CHANGE_VOID,
} change_kind;

struct level_change {
    queued_edit base;
    change_kind kind;
    uint32_t void_volume;
    uint64_t id;   /* of the brush that is added, replaced or removed */
    brush *brush;  /* the new one; owned */
    convex *shape; /* of an edit; owned */
};

const level_outlook *outlook_of(level_world *level);

/* Queues a copy, which takes over the brush even on failure. */
scree_status queue_change(level_world *level, level_change change);

/* Gives NULL if there will be no such brush. */
scree_status find_queued_brush(level_world *level, uint64_t id, const brush **found);

/* Whether the queue would still be allowed from another state: its ids new, and no solid void intersected. */
bool queue_can_follow(const level_world *level, level_state state);

/* Stages the changes of the open update. */
scree_status apply_changes(level_world *level, arena *scratch);

#endif
