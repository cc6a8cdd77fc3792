/* The rounds of a level's update:

   1. One job applies the queue to the brushes, and finds those that the changes may touch.
   2. Those are carved into patches.
   3. Each patch that is new, or has an edge where a point came or went, is stitched into a mesh. */

#include "brush/state/kind.h"
#include "brush/state/staging.h"
#include "brush/update/queue.h"
#include "brush/update/rebuild.h"

enum {
    BEFORE_START,
    APPLYING,
    CARVING,
    STITCHING,
    FINISHED,
};

enum {
    REVISION_COST = 5, /* microseconds, in either round */
    JOBS_TO_AIM_FOR = 64,
    LARGEST_BATCH = 64,
};

static bool stage_touched(void *user, void *item)
{
    return stage_for_carving(user, item) == SCREE_OK;
}

static scree_status stage_around(level_world *level, const brush *changed)
{
    return !changed || box_tree_search(&level->tree, changed->shape->bounds, stage_touched, level)
               ? SCREE_OK
               : SCREE_OUT_OF_MEMORY;
}

static scree_status stage_neighbors(level_world *level)
{
    uint32_t changed_count = level->update.revisions.count;

    if (rebuilds_all(level)) {
        for (uint32_t i = 0; i < level->entry_count; i++)
            TRY(stage_for_carving(level, level->entries[i]));

        return SCREE_OK;
    }

    level->update.only_subtracts = true;

    for (uint32_t i = 0; i < changed_count; i++) {
        const revision *revised = level->update.revisions.items[i];

        level->update.only_subtracts &=
            !revised->entry->built.brush && revised->built.brush && is_subtraction(revised->built.brush);

        TRY(stage_around(level, revised->entry->built.brush));
        TRY(stage_around(level, revised->built.brush));
    }

    return SCREE_OK;
}

static bool lacks_mesh(const revision *revised)
{
    for (uint32_t i = 0; i < revised->built.tile_count; i++)
        if (!revised->built.tiles[i].mesh)
            return true;

    return false;
}

static scree_status choose_work(level_world *level)
{
    level_update *update = &level->update;

    for (uint32_t i = 0; update->phase == STITCHING && i < update->revisions.count; i++)
        TRY(unstitch_around(level, update->revisions.items[i]));

    update->work.count = 0;
    TRY(LIST_RESERVE(&level->world.update.memory, &update->work, update->revisions.count));

    for (uint32_t i = 0; i < update->revisions.count; i++) {
        revision *revised = update->revisions.items[i];

        if (update->phase == CARVING ? revised->needs_carving : lacks_mesh(revised))
            update->work.items[update->work.count++] = revised;
    }

    return SCREE_OK;
}

scree_status level_plan_round(scree_world *world, job_round *round)
{
    level_world *level = as_level(world);
    level_update *update = &level->update;

    while (round->job_count == 0 && ++update->phase < FINISHED) {
        if (update->phase == APPLYING) {
            round->job_count = 1;
            break;
        }

        TRY(choose_work(level));

        uint32_t batch_size = update->work.count / JOBS_TO_AIM_FOR + 1;

        update->batch_size = batch_size < LARGEST_BATCH ? batch_size : LARGEST_BATCH;
        round->job_count = (update->work.count + update->batch_size - 1) / update->batch_size;
        round->cost = (uint64_t)update->work.count * REVISION_COST;
    }

    return SCREE_OK;
}

scree_status level_run_job(scree_world *world, uint32_t index, arena *scratch)
{
    level_world *level = as_level(world);
    const level_update *update = &level->update;

    if (update->phase == APPLYING) {
        TRY(apply_changes(level, scratch));
        return stage_neighbors(level);
    }

    arena_mark mark = arena_save(scratch);
    uint32_t first = index * update->batch_size;

    for (uint32_t i = first; i < first + update->batch_size && i < update->work.count; i++) {
        TRY((update->phase == CARVING ? recarve : restitch)(level, update->work.items[i], scratch));
        arena_rewind(scratch, mark);
    }

    return SCREE_OK;
}
