/* An update: take the queued edits, run the rounds of jobs that the kind of world plans, and publish. */

#include "world/world.h"

static scree_status take_edits(scree_world *world)
{
    world_update *update = &world->update;

    update->edits = world->queue;
    world->queue = (edit_queue){0};

    for (const queued_edit *edit = update->edits.first; edit; edit = edit->next)
        update->result_count += edit->id != 0;

    TRY_MEMORY(update->results = ARENA_ZEROED(&update->memory, scree_edit_result, update->result_count));

    scree_edit_result *result = update->results;

    for (const queued_edit *edit = update->edits.first; edit; edit = edit->next)
        if (edit->id != 0)
            (result++)->edit = edit->id;

    return SCREE_OK;
}

static scree_status plan_round(void *user, job_round *round)
{
    scree_world *world = user;

    if (!world->update.results)
        TRY(take_edits(world));

    return world->kind->plan_round(world, round);
}

static scree_status run_job(void *user, uint32_t index, arena *scratch)
{
    scree_world *world = user;
    return world->kind->run_job(world, index, scratch);
}

/* Those of the open update, which this opens if there is none. */
static rounds *rounds_of(scree_world *world)
{
    world_update *update = &world->update;

    if (!update->open)
        update->work = (rounds){.plan = plan_round,
                                .run = run_job,
                                .user = world,
                                .workers = world->context->workers,
                                .scratch = &world->scratch};

    update->open = true;
    return &update->work;
}

void release_pieces(const scree_edit_result *results, uint32_t count)
{
    for (uint32_t i = 0; results && i < count; i++)
        for (uint32_t j = 0; j < results[i].piece_count; j++)
            scree_piece_release(results[i].pieces[j]);
}

/* The update's arena now holds the results, and the one that held the last results serves the next update. */
static void publish_results(scree_world *world)
{
    world_update *update = &world->update;
    arena spare = world->results.memory;

    release_pieces(world->results.items, world->results.count);
    world->results = (published_results){update->memory, update->results, update->result_count, 0};
    update->memory = spare;

    for (const queued_edit *edit = update->edits.first; edit; edit = edit->next)
        settings_note_material(&world->settings, edit->material);

    edit_queue_truncate(world, &update->edits, NULL, 0);
}

static void return_edits_to_queue(scree_world *world)
{
    edit_queue taken = world->update.edits;

    if (taken.count == 0)
        return;

    taken.last->next = world->queue.first;
    world->queue.first = taken.first;
    world->queue.count += taken.count;

    if (!world->queue.last)
        world->queue.last = taken.last;
}

scree_status world_close_update(scree_world *world, scree_status status)
{
    world_update *update = &world->update;

    if (status == SCREE_OK)
        status = world->kind->publish(world);

    if (status == SCREE_OK) {
        publish_results(world);
    } else {
        world->kind->abandon(world);
        release_pieces(update->results, update->result_count);
        return_edits_to_queue(world);
    }

    arena_reset(&world->scratch);
    arena_reset(&update->memory);
    *update = (world_update){.memory = update->memory};
    return status;
}

scree_status scree_world_commit(scree_world *world, scree_error *error)
{
    TRY(REQUIRE(error, world));

    return error_explain(error, world_close_update(world, rounds_finish(rounds_of(world))));
}

scree_status scree_world_abandon(scree_world *world, scree_error *error)
{
    TRY(REQUIRE(error, world));

    if (world->update.open)
        world_close_update(world, SCREE_BAD_STATE);

    return SCREE_OK;
}

scree_status scree_world_update(scree_world *world, scree_error *error)
{
    TRY(REQUIRE(error, world));
    TRY(world_require_idle(world, error));

    return scree_world_commit(world, error);
}

uint32_t scree_world_prepare(scree_world *world, scree_error *error)
{
    return REQUIRE(error, world) == SCREE_OK ? rounds_prepare(rounds_of(world), &world->update.memory, error)
                                             : 0;
}

scree_status scree_world_run_job(scree_world *world, uint32_t index, scree_error *error)
{
    TRY(REQUIRE(error, world));

    if (!world->update.open)
        return FAIL(error, SCREE_BAD_STATE, "no update has been prepared");

    return rounds_run_job(&world->update.work, index, error);
}

bool scree_world_next_result(scree_world *world, scree_edit_result *result)
{
    if (!world || !result || world->results.next == world->results.count)
        return false;

    *result = world->results.items[world->results.next++];
    return true;
}
