/* Two stacks: going either way puts the present on one, and takes the world from the other. */

#include "sandbox/common/history.h"

#include "core/error.h"
#include "program/clock.h"

static void push_snapshot(snapshot_stack *stack, scree_snapshot *snapshot)
{
    if (stack->count == MOST_UNDO_STEPS) {
        scree_snapshot_destroy(stack->items[0]);
        stack->count--;

        for (uint32_t i = 0; i < stack->count; i++)
            stack->items[i] = stack->items[i + 1];
    }

    stack->items[stack->count++] = snapshot;
}

static void clear_snapshots(snapshot_stack *stack)
{
    while (stack->count > 0)
        scree_snapshot_destroy(stack->items[--stack->count]);
}

scree_status history_remember(history *steps, const scree_world *world, scree_error *error)
{
    scree_snapshot *present = scree_snapshot_create(world, error);

    TRY_MEMORY(present);
    push_snapshot(&steps->past, present);
    clear_snapshots(&steps->future);
    return SCREE_OK;
}

static scree_status travel(snapshot_stack *from, snapshot_stack *to, scree_world *world, scree_error *error)
{
    scree_snapshot *present = scree_snapshot_create(world, error);

    TRY_MEMORY(present);

    scree_status status = scree_world_restore(world, from->items[from->count - 1], error);

    if (status != SCREE_OK) {
        scree_snapshot_destroy(present);
        return status;
    }

    scree_snapshot_destroy(from->items[--from->count]);
    push_snapshot(to, present);
    return SCREE_OK;
}

scree_status history_follow_keys(history *steps, scree_world *world, scene_frame *frame, bool *went_back,
                                 scree_error *error)
{
    const input *controls = &frame->controls;
    bool redoes = controls->pressed['Y'] || controls->held[KEY_SHIFT];
    snapshot_stack *from = redoes ? &steps->future : &steps->past;

    if (went_back)
        *went_back = false;

    if (!controls->held[KEY_CONTROL] || !(controls->pressed['Z'] || controls->pressed['Y']))
        return SCREE_OK;

    if (from->count == 0) {
        SET_TEXT(frame->notice, "Nothing to %s", redoes ? "redo" : "undo");
        return SCREE_OK;
    }

    double start = milliseconds_now();

    TRY(travel(from, redoes ? &steps->past : &steps->future, world, error));
    frame->edit_milliseconds += milliseconds_now() - start;

    if (went_back)
        *went_back = true;

    return SCREE_OK;
}

void history_free(history *steps)
{
    clear_snapshots(&steps->past);
    clear_snapshots(&steps->future);
}
