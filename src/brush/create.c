/* A level's options, its table of functions, and its creation. */

#include "brush/state/kind.h"
#include "brush/state/staging.h"
#include "brush/update/queue.h"

static void destroy_level(scree_world *world)
{
    level_world *level = as_level(world);

    level_abandon(world);

    for (uint32_t i = 0; i < level->entry_count; i++) {
        built_brush_release(&level->entries[i]->built);
        heap_free(level->entries[i]);
    }

    heap_free(level->entries);
    heap_free((void *)level->outlook.changes);
    box_tree_free(&level->tree);
}

/* Ids go back with a snapshot, so that edits played again give the same state. */
static scree_status stage_snapshot_before_queue(scree_world *world, const void *snapshot)
{
    const level_world *level = as_const_level(world);

    TRY(level_stage_snapshot(world, snapshot));
    return queue_can_follow(level, level->update.state) ? SCREE_OK : SCREE_BAD_STATE;
}

static const world_kind level_kind = {
    .id = SCREE_KIND_LEVEL,
    .destroy = destroy_level,
    .measure = level_measure,
    .take_edit = level_take_edit,
    .release_edit = level_release_edit,
    .plan_round = level_plan_round,
    .run_job = level_run_job,
    .publish = level_publish,
    .abandon = level_abandon,
    .visit_chunks = level_visit_chunks,
    .solid_meets_box = level_solid_meets_box,
    .sample = level_sample,
    .cast_ray = level_cast_ray,
    .build_collider = level_build_collider,
    .build_solid = level_build_solid,
    .save = level_save,
    .take_snapshot = level_take_snapshot,
    .free_snapshot = level_free_snapshot,
    .stage_snapshot = stage_snapshot_before_queue,
};

static scree_status check_desc(const scree_level_desc *desc, scree_error *error)
{
    const double largest_uv_scale = 1e15;

    TRY(check_volume(desc->void_volume, error));

    if (desc->solid_volumes & (1U << SCREE_VOLUME_AIR))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "air cannot be solid");

    if (desc->solid_volumes & desc->hidden_volumes)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "a volume cannot be both solid and hidden");

    if (!(fabs(desc->uv_scale) <= largest_uv_scale))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the UV scale is not finite, or absurdly large");

    if (!(desc->void_thickness > 0 && desc->void_thickness <= SCREE_LEVEL_LIMIT))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the void's thickness is not between 0 and %d",
                    SCREE_LEVEL_LIMIT);

    return SCREE_OK;
}

static scree_level_desc with_defaults(scree_level_desc desc)
{
    if (desc.solid_volumes == 0)
        desc.solid_volumes = 1U << SCREE_VOLUME_SOLID;

    if (desc.uv_scale == 0)
        desc.uv_scale = 1;

    if (desc.void_thickness == 0)
        desc.void_thickness = 1;

    return desc;
}

scree_world *scree_level_create(scree_context *context, const scree_level_desc *desc, scree_error *error)
{
    scree_level_desc options = with_defaults(desc ? *desc : (scree_level_desc){0});

    if (REQUIRE(error, context) != SCREE_OK || check_desc(&options, error) != SCREE_OK)
        return NULL;

    level_world *level = as_level(world_create(context, &level_kind, sizeof(level_world)));

    if (!level) {
        error_explain(error, SCREE_OUT_OF_MEMORY);
        return NULL;
    }

    level->rules = (volume_rules){options.solid_volumes, options.hidden_volumes};
    level->uv_scale = options.uv_scale;
    level->void_thickness = options.void_thickness;
    level->state.void_volume = options.void_volume;
    return &level->world;
}
