/* Checking and queueing edits. */

#include "world/world.h"

#include "core/space.h"

static scree_status check_edit(const scree_world *world, const scree_edit *edit, scree_error *error)
{
    TRY(REQUIRE(error, world));
    TRY(REQUIRE(error, edit));
    TRY(check_material(edit->material, error));

    if (edit->op < SCREE_ADD || edit->op > SCREE_SMOOTH)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "%d is not an operation", edit->op);

    if (edit->op == SCREE_SMOOTH && !world->kind->can_smooth)
        return FAIL(error, SCREE_UNSUPPORTED, "only a terrain can be smoothed");

    if (edit->shape < SCREE_SPHERE || edit->shape > SCREE_POLYGON)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "%d is not a shape", edit->shape);

    if (!vec3_is_finite(edit->at) || !vec3_is_finite(edit->to))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the edit's position is not finite");

    if (!isfinite(edit->radius) || edit->radius < 0)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the edit's radius is negative or not finite");

    if (world->queue.count >= INT32_MAX)
        return FAIL(error, SCREE_OUT_OF_RANGE, "the queue of edits is full; update the world first");

    return SCREE_OK;
}

uint64_t scree_world_edit(scree_world *world, const scree_edit *edit, scree_error *error)
{
    queued_edit *record;

    if (check_edit(world, edit, error) != SCREE_OK ||
        error_explain(error, world->kind->take_edit(world, edit, &record, error)) != SCREE_OK)
        return 0;

    bool places_material = edit->op == SCREE_ADD || edit->op == SCREE_XOR || edit->op == SCREE_PAINT;

    *record = (queued_edit){
        .id = ++world->last_edit_id,
        .op = edit->op,
        .material = places_material ? edit->material : 0,
        .detach = edit->detach,
        .was_held = edit->was_held,
        .indestructible = world->settings.indestructible,
    };

    edit_queue_append(&world->queue, record);
    return record->id;
}

void edit_queue_append(edit_queue *queue, queued_edit *record)
{
    *(queue->last ? &queue->last->next : &queue->first) = record;
    queue->last = record;
    queue->count++;
}

void edit_queue_truncate(scree_world *world, edit_queue *queue, queued_edit *last, uint32_t count)
{
    queued_edit **link = last ? &last->next : &queue->first;

    while (*link) {
        queued_edit *edit = *link;

        *link = edit->next;

        if (world->kind->release_edit)
            world->kind->release_edit(world, edit);

        heap_free(edit);
    }

    queue->last = last;
    queue->count = count;
}

scree_status scree_world_discard(scree_world *world, scree_error *error)
{
    TRY(REQUIRE(error, world));

    edit_queue_truncate(world, &world->queue, NULL, 0);
    return SCREE_OK;
}
