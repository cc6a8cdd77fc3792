/* The rounds of a map's update.

   1. Carving: a job for each leaf that the edits reach, and for each merge. An edit that detaches ends its
      round, since the edits after it must find the loose parts gone.
   2. Fitting: a job for each staging, to find the untouched neighbours whose seam with it has changed.
   3. Meshing: a job for each leaf that changed, and for each of those neighbours. */

#include "map/carve.h"
#include "map/cloud.h"
#include "map/detach.h"
#include "map/kind.h"
#include "map/output.h"
#include "map/seams.h"

static void begin_update(map_world *map)
{
    queued_edit *first = map->world.update.edits.first;
    uint32_t material_count = map->world.settings.material_count;

    for (const queued_edit *edit = first; edit; edit = edit->next)
        if (edit->material >= material_count)
            material_count = edit->material + 1;

    map->update.phase = PHASE_CARVING;
    map->update.label_count = label_of_material(material_count);
    map->update.next_edit = first;
    map->update.first_split_done = map->first_split_done;
}

static scree_status plan_carving(map_world *map, job_round *round)
{
    map_update *update = &map->update;

    while (update->next_edit && !update->detaching) {
        map_edit *edit = as_map_edit(update->next_edit);

        TRY(edit_start(edit, update->label_count, &map->world.update.memory));
        TRY(deal_edit(map, edit, &round->cost));

        update->next_edit = edit->queued.next;
        update->dealt_count++;
        update->detaching = edit->queued.detach ? edit : NULL;
    }

    if (!update->next_edit && !map->options.never_merge)
        TRY(stage_merges(map, map->options.merges_per_update));

    round->job_count = update->carving.count;
    return SCREE_OK;
}

static scree_status finish_carving(map_world *map)
{
    map_update *update = &map->update;
    map_edit *edit = update->detaching;

    drop_unchanged_stagings(map);
    update->carving.count = 0;
    update->detaching = NULL;

    if (edit && !box_is_empty(edit->total->changes.bounds)) {
        TRY(detach_loose_parts(map, edit, &map->world.scratch,
                               &map->world.update.results[update->dealt_count - 1]));
        arena_reset(&map->world.scratch);
    }

    return SCREE_OK;
}

static bool side_may_differ(const staging *stage, cell_side side)
{
    return stage->original->children || stage->replacement.children ||
           !chunks_share_side(stage->original->chunk, stage->replacement.chunk, side);
}

/* Fills an empty list with the untouched leaves across one side whose meshes no longer fit. */
static scree_status find_misfits(const staging *stage, cell_side side, arena *scratch, node_list *misfits)
{
    uint32_t kept = 0;

    TRY(tree_neighbours(stage->original, side, STAGED, scratch, misfits));

    for (uint32_t i = 0; i < misfits->count; i++) {
        map_node *leaf = misfits->items[i];
        bool changed = false;

        if (!leaf->is_private && leaf->chunk)
            TRY(seam_has_changed(leaf, (cell_side)(side ^ 1), scratch, &changed));

        if (changed)
            misfits->items[kept++] = leaf;
    }

    misfits->count = kept;
    return SCREE_OK;
}

/* Several stagings can share a neighbour, so a job only notes the sides, and leaves the staging to one
 * thread. */
static scree_status note_misfit_sides(staging *stage, arena *scratch)
{
    for (int side = 0; side < SIDE_COUNT; side++) {
        map_node *storage[USUAL_NEIGHBOUR_COUNT];
        node_list misfits = LIST_IN(storage);

        if (side_may_differ(stage, (cell_side)side))
            TRY(find_misfits(stage, (cell_side)side, scratch, &misfits));

        stage->misfit_sides |= (uint8_t)((misfits.count > 0) << side);
    }

    return SCREE_OK;
}

static scree_status stage_misfits(map_world *map, const staging *stage)
{
    for (uint32_t sides = stage->misfit_sides; sides; sides &= sides - 1) {
        node_list misfits = {0};
        map_node *staged;

        TRY(find_misfits(stage, (cell_side)lowest_bit(sides), &map->world.scratch, &misfits));

        for (uint32_t i = 0; i < misfits.count; i++)
            TRY(stage_leaf(map, misfits.items[i], &staged));

        arena_reset(&map->world.scratch);
    }

    return SCREE_OK;
}

static scree_status list_unmeshed(map_world *map, map_node *node, uint64_t *cost)
{
    enum {
        EDGES_PER_MICROSECOND = 32
    };

    for (int i = 0; node->children && i < 4; i++)
        TRY(list_unmeshed(map, &node->children[i], cost));

    if (!node->chunk)
        return SCREE_OK;

    *cost += 1 + node->chunk->edge_count / EDGES_PER_MICROSECOND;
    return LIST_PUSH(&map->world.update.memory, &map->update.unmeshed, node);
}

static scree_status report_edits(map_world *map)
{
    world_update *update = &map->world.update;
    scree_edit_result *result = update->results;

    for (queued_edit *edit = update->edits.first; edit; edit = edit->next)
        TRY(edit_report(map, as_map_edit(edit), &update->memory, result++));

    return SCREE_OK;
}

static scree_status plan_fitting(map_world *map, job_round *round)
{
    map->update.phase = PHASE_FITTING;

    if (map->options.cloud_points > 0 && !map->first_split_done)
        TRY(split_by_density(map, &map->world.scratch));

    *round = (job_round){.job_count = map->update.stagings.count, .cost = map->update.stagings.count / 2};
    return report_edits(map);
}

static scree_status plan_meshing(map_world *map, job_round *round)
{
    map->update.phase = PHASE_MESHING;

    /* The list grows by the misfits, which have none of their own. */
    for (uint32_t i = 0; i < map->update.stagings.count; i++) {
        staging *stage = map->update.stagings.items[i];

        TRY(stage_misfits(map, stage));
        TRY(list_unmeshed(map, &stage->replacement, &round->cost));
    }

    round->job_count = map->update.unmeshed.count;
    return SCREE_OK;
}

/* Passes over the rounds that have no jobs. */
static scree_status plan_after_carving(map_world *map, job_round *round)
{
    while (round->job_count == 0) {
        TRY(finish_carving(map));

        if (!map->update.next_edit)
            return plan_fitting(map, round);

        TRY(plan_carving(map, round));
    }

    return SCREE_OK;
}

scree_status map_plan_round(scree_world *world, job_round *round)
{
    map_world *map = as_map(world);

    switch (map->update.phase) {
    case PHASE_IDLE:
        begin_update(map);
        TRY(plan_carving(map, round));
        return plan_after_carving(map, round);
    case PHASE_CARVING:
        return plan_after_carving(map, round);
    case PHASE_FITTING:
        return plan_meshing(map, round);
    default:
        return SCREE_OK;
    }
}

scree_status map_run_job(scree_world *world, uint32_t index, arena *scratch)
{
    const map_world *map = as_map(world);

    switch (map->update.phase) {
    case PHASE_CARVING:
        return carve_staging(map, map->update.carving.items[index], scratch);
    case PHASE_FITTING:
        return note_misfit_sides(map->update.stagings.items[index], scratch);
    default:
        return mesh_leaf(map, map->update.unmeshed.items[index], scratch);
    }
}
