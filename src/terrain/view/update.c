/* The rounds of a terrain's update:

   1. One job applies the edits to a staged ground.
   2. The trees are fitted to the viewers and the regions, and a job meshes each node that needs it,
      or a batch of them on a GPU.

   A snapshot is restored by the second round alone, with the trees left as they are. */

#include "terrain/view/batches.h"
#include "terrain/view/cover.h"
#include "terrain/view/jobs.h"
#include "world/feed.h"

enum {
    BEFORE_START,
    EDITING,
    MESHING,
    FINISHED,
};

static void stage_ground(terrain_world *terrain, store *edits)
{
    terrain_update *update = &terrain->view->update;

    update->staged = terrain->ground;
    update->staged.edits = store_retain(edits);
}

static scree_status apply_edits(terrain_world *terrain, arena *scratch)
{
    terrain_update *update = &terrain->view->update;
    scree_edit_result *result = terrain->world.update.results;
    arena_mark mark = arena_save(scratch);

    for (const queued_edit *edit = terrain->world.update.edits.first; edit; edit = edit->next) {
        TRY(terrain_edit_apply(&terrain->world, &update->staged, edit, scratch, &update->changed, result++));
        arena_rewind(scratch, mark);
    }

    return SCREE_OK;
}

static void note_change(void *user, const cell_box *box)
{
    terrain_view *view = user;

    octree_note_edit(&view->drawn, box);
    octree_note_edit(&view->collided, box);
}

static scree_status fit_viewers(terrain_world *terrain)
{
    terrain_view *view = terrain->view;
    uint32_t budget = view->budget.each_update;
    uint32_t most_chunks = budget > 0 && budget < SCREE_MAX_WHOLE_CHUNKS ? budget : SCREE_MAX_WHOLE_CHUNKS;
    cell_box all;

    if (view->fits_viewers)
        return SCREE_OK;

    view->covers_all = false;

    if (view->viewer_count == 0 && cells_of_region(&terrain->ground, &ALL_OF_SPACE, &all) &&
        chunks_in(&all) <= most_chunks) {
        /* Starting afresh, a failure cannot leave coarse chunks beside much finer ones. */
        octree_clear(&view->drawn, &view->drawn.root);
        TRY(cover_boxes(&view->drawn, &all, 1, &terrain->world.scratch));
        view->fits_viewers = view->covers_all = true;
        return SCREE_OK;
    }

    onlookers watching = all_onlookers(view->viewers, view->viewer_count);

    return refine_for_viewers(&view->drawn, &view->update.staged, &watching, &view->budget,
                              &terrain->world.scratch, &view->fits_viewers);
}

static scree_status fit_regions(terrain_world *terrain)
{
    const chunk_table *chunks = &terrain->world.chunks;
    arena *scratch = &terrain->world.scratch;
    region_list regions = {0};
    cell_boxes boxes = {0};

    if (terrain->view->region_changes == chunks->region_changes)
        return SCREE_OK;

    TRY(feeds_list_regions(chunks, scratch, &regions));
    TRY(LIST_RESERVE(scratch, &boxes, regions.count));

    for (uint32_t i = 0; i < regions.count; i++)
        boxes.count += cells_of_region(&terrain->ground, &regions.items[i], &boxes.items[boxes.count]);

    TRY(cover_boxes(&terrain->view->collided, boxes.items, boxes.count, scratch));
    terrain->view->region_changes = chunks->region_changes;
    return SCREE_OK;
}

static scree_status list_meshing(terrain_world *terrain, job_round *round)
{
    TRY(list_chunk_jobs(terrain->view, &terrain->world.update.memory, round));

    plan_chunk_batches(&terrain->view->update, terrain->world.context, round);
    return SCREE_OK;
}

static scree_status plan_meshing(terrain_world *terrain, job_round *round)
{
    terrain_view *view = terrain->view;

    for (uint32_t i = 0; i < view->update.changed.count; i++)
        note_change(view, &view->update.changed.items[i]);

    TRY(fit_viewers(terrain));
    TRY(fit_regions(terrain));
    arena_reset(&terrain->world.scratch);

    return list_meshing(terrain, round);
}

scree_status terrain_plan_round(scree_world *world, job_round *round)
{
    terrain_world *terrain = as_terrain(world);
    terrain_update *update = &terrain->view->update;

    if (update->phase == BEFORE_START)
        stage_ground(terrain, terrain->ground.edits);

    while (round->job_count == 0 && ++update->phase < FINISHED) {
        if (update->phase == EDITING)
            round->job_count = world->update.edits.count > 0;
        else
            TRY(plan_meshing(terrain, round));
    }

    return SCREE_OK;
}

scree_status terrain_run_job(scree_world *world, uint32_t index, arena *scratch)
{
    terrain_world *terrain = as_terrain(world);
    terrain_update *update = &terrain->view->update;

    if (update->phase == EDITING)
        return apply_edits(terrain, scratch);

    return update->batch_count > 0 ? run_chunk_batch(update, world->context, index, scratch)
                                   : run_chunk_job(update, index, scratch);
}

typedef struct terrain_snapshot {
    store *edits;
} terrain_snapshot;

void *terrain_take_snapshot(const scree_world *world)
{
    terrain_snapshot *snapshot = HEAP_NEW(world->memory, terrain_snapshot);

    if (snapshot)
        snapshot->edits = store_retain(as_const_terrain(world)->ground.edits);

    return snapshot;
}

void terrain_free_snapshot(void *snapshot)
{
    store_release(((terrain_snapshot *)snapshot)->edits);
    heap_free(snapshot);
}

static scree_status plan_restoring(void *user, job_round *round)
{
    terrain_world *terrain = user;
    terrain_update *update = &terrain->view->update;

    update->phase = update->phase == BEFORE_START ? MESHING : FINISHED;
    return update->phase == MESHING ? list_meshing(terrain, round) : SCREE_OK;
}

static scree_status run_restoring(void *user, uint32_t index, arena *scratch)
{
    return terrain_run_job(user, index, scratch);
}

scree_status terrain_stage_snapshot(scree_world *world, const void *snapshot)
{
    terrain_world *terrain = as_terrain(world);
    store *edits = ((const terrain_snapshot *)snapshot)->edits;
    rounds work = {.plan = plan_restoring,
                   .run = run_restoring,
                   .user = world,
                   .workers = world->context->workers,
                   .scratch = &world->scratch};

    stage_ground(terrain, edits);
    store_visit_differences(terrain->ground.edits, edits, note_change, terrain->view);
    return rounds_finish(&work);
}
