/* The rounds of a map's update.

   1. Carving: a job for each leaf that the edits reach, and for each merge.
      Between the rounds, on the driving thread: the first split by density, and the search for loose parts.
   2. Meshing: a job for each leaf that changed, or whose seam with one did. */

#include "map/carve.h"
#include "map/cloud.h"
#include "map/detach.h"
#include "map/output.h"
#include "map/seams.h"

static scree_status plan_carving(map_world *map, job_round *round)
{
    world_update *update = &map->world.update;
    uint32_t material_count = map->world.settings.material_count;

    for (const queued_edit *edit = update->edits.first; edit; edit = edit->next)
        if (edit->material >= material_count)
            material_count = edit->material + 1;

    map->update.phase = PHASE_CARVING;
    map->update.label_count = label_of_material(material_count);
    map->update.first_split_done = map->first_split_done;

    for (queued_edit *edit = update->edits.first; edit; edit = edit->next) {
        TRY(edit_start(as_map_edit(edit), map->update.label_count, &update->memory));
        TRY(deal_edit(map, as_map_edit(edit), &round->cost));
    }

    if (!map->options.never_merge)
        TRY(stage_merges(map, map->options.merges_per_update));

    round->job_count = map->update.stagings.count;
    return SCREE_OK;
}

static bool side_may_differ(const staging *stage, cell_side side)
{
    return stage->original->children || stage->replacement.children ||
           !chunks_share_side(stage->original->chunk, stage->replacement.chunk, side);
}

/* Stages the untouched leaves across one side whose meshes no longer fit. */
static scree_status stage_misfits(map_world *map, const staging *stage, cell_side side, arena *scratch)
{
    node_list neighbours = {0};

    TRY(tree_neighbours(stage->original, side, STAGED, scratch, &neighbours));

    for (uint32_t i = 0; i < neighbours.count; i++) {
        map_node *leaf = neighbours.items[i];
        bool changed = false;

        if (!leaf->is_private && leaf->chunk)
            TRY(seam_has_changed(leaf, (cell_side)(side ^ 1), scratch, &changed));

        if (changed)
            TRY(stage_leaf(map, leaf, &leaf));
    }

    return SCREE_OK;
}

static scree_status stage_all_misfits(map_world *map)
{
    arena *scratch = &map->world.scratch;
    uint32_t changed_count = map->update.stagings.count;

    for (uint32_t i = 0; i < changed_count; i++) {
        for (int side = 0; side < SIDE_COUNT; side++) {
            const staging *stage = map->update.stagings.items[i];

            if (side_may_differ(stage, (cell_side)side)) {
                TRY(stage_misfits(map, stage, (cell_side)side, scratch));
                arena_reset(scratch);
            }
        }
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

static scree_status plan_meshing(map_world *map, job_round *round)
{
    map->update.phase = PHASE_MESHING;
    drop_unchanged_stagings(map);

    if (map->update.stagings.count == 0)
        return SCREE_OK;

    if (map->options.cloud_points > 0 && !map->first_split_done)
        TRY(split_by_density(map, &map->world.scratch));

    TRY(detach_loose_parts(map, &map->world.scratch));
    TRY(report_edits(map));
    TRY(stage_all_misfits(map));

    for (uint32_t i = 0; i < map->update.stagings.count; i++)
        TRY(list_unmeshed(map, &map->update.stagings.items[i]->replacement, &round->cost));

    round->job_count = map->update.unmeshed.count;
    return SCREE_OK;
}

scree_status map_plan_round(scree_world *world, job_round *round)
{
    map_world *map = as_map(world);

    switch (map->update.phase) {
    case PHASE_IDLE:
        return plan_carving(map, round);
    case PHASE_CARVING:
        return plan_meshing(map, round);
    default:
        return SCREE_OK;
    }
}

scree_status map_run_job(scree_world *world, uint32_t index, arena *scratch)
{
    const map_world *map = as_map(world);

    if (map->update.phase == PHASE_CARVING)
        return carve_staging(map, map->update.stagings.items[index], scratch);

    return mesh_leaf(map, map->update.unmeshed.items[index], scratch);
}
