/* An update: take the queued edits, run the rounds of jobs that the kind of world plans, and publish. */

#include "world/world.h"

/* In microseconds. Less work than this is done before a sleeping thread would have woken. */
enum {
    LEAST_SHARED_COST = 60
};

static scree_status failure_of(const world_update *update)
{
    return (scree_status)shared_load(&update->failure);
}

static scree_status note_status(world_update *update, scree_status status)
{
    if (status != SCREE_OK)
        shared_store(&update->failure, (uint32_t)status);

    return status;
}

static scree_status open_update(scree_world *world)
{
    world_update *update = &world->update;

    update->open = true;
    update->edits = world->queue;
    world->queue = (edit_queue){0};

    TRY_MEMORY(update->results = ARENA_ZEROED(&update->memory, scree_edit_result, update->edits.count));

    scree_edit_result *result = update->results;

    for (const queued_edit *edit = update->edits.first; edit; edit = edit->next)
        (result++)->edit = edit->id;

    return SCREE_OK;
}

static void run_unclaimed_job(void *user, uint32_t index, arena *scratch)
{
    scree_world *world = user;
    world_update *update = &world->update;

    if (failure_of(update) == SCREE_OK && !(update->claimed && shared_load(&update->claimed[index])))
        note_status(update, world->kind->run_job(world, index, scratch));
}

static bool has_unclaimed_jobs(const world_update *update)
{
    for (uint32_t i = 0; i < update->round.job_count; i++)
        if (!update->claimed || !shared_load(&update->claimed[i]))
            return true;

    return false;
}

/* Finishes the current round, if there is one, and plans the next. */
static scree_status advance(scree_world *world)
{
    world_update *update = &world->update;

    if (!update->open)
        note_status(update, open_update(world));

    if (has_unclaimed_jobs(update)) {
        pool *workers = update->round.cost >= LEAST_SHARED_COST ? world->context->workers : NULL;
        pool_run(workers, run_unclaimed_job, world, update->round.job_count, &world->scratch);
    }

    update->round = (job_round){0};
    update->claimed = NULL;

    if (failure_of(update) != SCREE_OK || update->planned)
        return failure_of(update);

    job_round round = {0};
    TRY(note_status(update, world->kind->plan_round(world, &round)));

    update->round = round;
    update->planned = round.job_count == 0;
    return SCREE_OK;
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
    world->results = (published_results){update->memory, update->results, update->edits.count, 0};
    update->memory = spare;

    for (const queued_edit *edit = update->edits.first; edit; edit = edit->next)
        settings_note_material(&world->settings, edit->material);

    edit_queue_truncate(&update->edits, NULL, 0);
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
        release_pieces(update->results, update->edits.count);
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

    scree_status status;

    do
        status = advance(world);
    while (status == SCREE_OK && !world->update.planned);

    return error_explain(error, world_close_update(world, status));
}

scree_status scree_world_update(scree_world *world, scree_error *error)
{
    TRY(REQUIRE(error, world));
    TRY(world_require_idle(world, error));

    return scree_world_commit(world, error);
}

uint32_t scree_world_prepare(scree_world *world, scree_error *error)
{
    if (REQUIRE(error, world) != SCREE_OK || error_explain(error, advance(world)) != SCREE_OK)
        return 0;

    world_update *update = &world->update;
    update->claimed = ARENA_ZEROED(&update->memory, shared_count, update->round.job_count);

    if (!update->claimed) {
        update->round.job_count = 0;
        error_explain(error, note_status(update, SCREE_OUT_OF_MEMORY));
    }

    return update->round.job_count;
}

scree_status scree_world_run_job(scree_world *world, uint32_t index, scree_error *error)
{
    TRY(REQUIRE(error, world));

    world_update *update = &world->update;

    if (!update->open)
        return FAIL(error, SCREE_BAD_STATE, "no update has been prepared");

    if (index >= update->round.job_count)
        return FAIL_AT(error, SCREE_OUT_OF_RANGE, index, "job %u is not among this round's %u", index,
                       update->round.job_count);

    if (shared_exchange(&update->claimed[index], 1))
        return FAIL_AT(error, SCREE_BAD_STATE, index, "job %u has been run already", index);

    arena scratch = {.memory = world->memory};
    scree_status status = note_status(update, world->kind->run_job(world, index, &scratch));

    arena_destroy(&scratch);
    return error_explain(error, status);
}

bool scree_world_next_result(scree_world *world, scree_edit_result *result)
{
    if (!world || !result || world->results.next == world->results.count)
        return false;

    *result = world->results.items[world->results.next++];
    return true;
}
