/* Queueing changes, looking ahead through them, and applying them. */

#include "brush/update/queue.h"

#include "brush/matter/edits.h"
#include "brush/state/kind.h"
#include "brush/state/staging.h"

static const level_change *first_change(const edit_queue *queue)
{
    return (const level_change *)queue->first;
}

static const level_change *next_change(const level_change *change)
{
    return (const level_change *)change->base.next;
}

static void forget_changes(level_outlook *outlook)
{
    heap_free((void *)outlook->changes);
    outlook->changes = NULL;
}

static const level_change **slot_of(const level_outlook *outlook, uint64_t id)
{
    uint32_t slot = (uint32_t)((id * 0x9E3779B97F4A7C15U) >> (64 - outlook->bits));

    while (outlook->changes[slot] && outlook->changes[slot]->id != id)
        slot = (slot + 1) & ((1U << outlook->bits) - 1);

    return &outlook->changes[slot];
}

static void foresee(level_outlook *outlook, const level_change *change)
{
    if (change->kind == CHANGE_VOID)
        outlook->void_volume = change->void_volume;

    if (change->kind == CHANGE_EDIT || change->kind == CHANGE_ADD)
        outlook->last_id = change->kind == CHANGE_ADD ? change->id : outlook->last_id + 1;

    if (outlook->changes && ++outlook->count > 1U << (outlook->bits - 1))
        forget_changes(outlook);

    if (outlook->changes && change->id != 0)
        *slot_of(outlook, change->id) = change;
}

static void foresee_all(level_world *level)
{
    const edit_queue *queues[2] = {&level->world.update.edits, &level->world.queue};
    level_outlook *outlook = &level->outlook;

    outlook->is_current = true;
    outlook->void_volume = level->state.void_volume;
    outlook->last_id = level->state.last_id;
    outlook->count = 0;

    for (int i = 0; i < 2; i++)
        for (const level_change *change = first_change(queues[i]); change; change = next_change(change))
            foresee(outlook, change);
}

const level_outlook *outlook_of(level_world *level)
{
    if (!level->outlook.is_current) {
        forget_changes(&level->outlook);
        foresee_all(level);
    }

    return &level->outlook;
}

scree_status find_queued_brush(level_world *level, uint64_t id, const brush **found)
{
    level_outlook *outlook = &level->outlook;
    uint64_t count = (uint64_t)level->world.update.edits.count + level->world.queue.count;

    if (!outlook_of(level)->changes && count > 0) {
        outlook->bits = highest_bit(count) + 3;
        TRY_MEMORY(outlook->changes = heap_allocate_zeroed(level->world.memory, (uint64_t)1 << outlook->bits,
                                                           sizeof(level_change *)));
        foresee_all(level);
    }

    const level_change *last = outlook->changes && id != 0 ? *slot_of(outlook, id) : NULL;
    uint32_t index = level_locate(level, id);

    if (last)
        *found = last->brush;
    else
        *found = index < level->entry_count && level->entries[index]->id == id
                     ? level->entries[index]->built.brush
                     : NULL;

    return SCREE_OK;
}

bool queue_can_follow(const level_world *level, level_state state)
{
    level_outlook outlook = {.void_volume = state.void_volume, .last_id = state.last_id};

    for (const level_change *change = first_change(&level->world.queue); change;
         change = next_change(change)) {
        if (change->kind == CHANGE_ADD && change->id <= outlook.last_id)
            return false;

        if (change->base.op == SCREE_INTERSECT && is_solid(level->rules, outlook.void_volume))
            return false;

        foresee(&outlook, change);
    }

    return true;
}

scree_status queue_change(level_world *level, level_change change)
{
    level_change *record = heap_allocate(level->world.memory, 1, sizeof(level_change));

    if (!record) {
        brush_release(change.brush);
        return SCREE_OUT_OF_MEMORY;
    }

    *record = change;
    record->base.material = change.brush ? change.brush->material : 0;
    outlook_of(level);
    foresee(&level->outlook, record);
    edit_queue_append(&level->world.queue, &record->base);
    return SCREE_OK;
}

scree_status level_take_edit(scree_world *world, const scree_edit *edit, queued_edit **record,
                             scree_error *error)
{
    level_world *level = as_level(world);

    if (is_solid(level->rules, outlook_of(level)->void_volume) && edit->op == SCREE_INTERSECT)
        return FAIL(error, SCREE_UNSUPPORTED,
                    "a level with a solid void is endless, and cannot be intersected");

    level_change *change = HEAP_NEW(world->memory, level_change);
    TRY_MEMORY(change);

    arena_mark mark = arena_save(&world->scratch);
    scree_status status = edit_shape_create(level, edit, &world->scratch, &change->shape, error);

    arena_rewind(&world->scratch, mark);

    if (status != SCREE_OK) {
        heap_free(change);
        return status;
    }

    foresee(&level->outlook, change);
    *record = &change->base;
    return SCREE_OK;
}

void level_release_edit(scree_world *world, queued_edit *record)
{
    level_change *change = (level_change *)record;

    as_level(world)->outlook.is_current = false;
    brush_release(change->brush);
    convex_release(change->shape);
}

/* An id that is not among the entries, as after a restore, is left alone. */
static scree_status replace_among(level_world *level, level_entry *const *entries, uint32_t count,
                                  const level_change *change)
{
    for (uint32_t i = locate_entry(entries, count, change->id); i < count && entries[i]->id == change->id;
         i++) {
        const brush *current = entry_in_view(entries[i], STAGED_BRUSHES)->brush;

        if (current && !(current->is_edit && change->brush))
            TRY(stage_brush(level, entries[i], change->brush, NULL));
    }

    return SCREE_OK;
}

static scree_status apply_change(level_world *level, const level_change *change, arena *scratch,
                                 scree_edit_result *result)
{
    level_update *update = &level->update;

    if (change->brush && change->brush->time > update->state.latest_time)
        update->state.latest_time = change->brush->time;

    switch (change->kind) {
    case CHANGE_EDIT:
        return edit_apply(level, &change->base, change->shape, ++update->state.last_id, scratch, result);
    case CHANGE_ADD:
        update->state.last_id = change->id;
        return stage_brush(level, NULL, change->brush, NULL);
    case CHANGE_VOID:
        update->state.void_volume = change->void_volume;
        return SCREE_OK;
    default:
        TRY(replace_among(level, level->entries, level->entry_count, change));
        return replace_among(level, update->newcomers.items, update->newcomers.count, change);
    }
}

scree_status apply_changes(level_world *level, arena *scratch)
{
    const world_update *update = &level->world.update;
    scree_edit_result *result = update->results;
    arena_mark mark = arena_save(scratch);

    staging_begin(level);

    for (const level_change *change = first_change(&update->edits); change; change = next_change(change)) {
        TRY(apply_change(level, change, scratch, result));
        result += change->kind == CHANGE_EDIT;
        arena_rewind(scratch, mark);
    }

    return staging_settle(level, scratch);
}
