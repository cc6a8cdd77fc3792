/* A map's options, its table of functions, and its creation. */

#include "map/create.h"

#include "map/kind.h"

#include <math.h>

enum {
    DEFAULT_CHUNK_VERTICES = 64,
    FEWEST_CHUNK_VERTICES = 8,
    DEFAULT_MERGES_PER_UPDATE = 2,
};

static const double default_collider_min_edge = 0.005;

/* Within these, every offset in a chunk is a normal float. */
static const double finest_resolution = 0x1p-60, coarsest_resolution = 0x1p60;

static void destroy_map(scree_world *world)
{
    map_world *map = as_map(world);

    if (map->root)
        node_clear(map->root);

    heap_free(map->root);
    heap_free(map->cloud.points);
    heap_free(map->unit_circle);
}

static const world_kind map_kind = {
    .id = SCREE_KIND_MAP,
    .is_flat = true,
    .destroy = destroy_map,
    .measure = map_measure,
    .take_edit = map_take_edit,
    .plan_round = map_plan_round,
    .run_job = map_run_job,
    .publish = map_publish,
    .abandon = map_abandon,
    .visit_chunks = map_visit_chunks,
    .solid_meets_box = map_solid_meets_box,
    .sample = map_sample,
    .cast_ray = map_cast_ray,
    .build_collider = map_build_collider,
    .save = map_save,
    .take_snapshot = map_take_snapshot,
    .free_snapshot = map_free_snapshot,
    .stage_snapshot = map_stage_snapshot,
};

static scree_status check_desc(const scree_map_desc *desc, scree_error *error)
{
    if (!isfinite(desc->resolution) || desc->resolution < 0)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the resolution is negative or not finite");

    if (desc->resolution != 0 &&
        (desc->resolution < finest_resolution || desc->resolution > coarsest_resolution))
        return FAIL(error, SCREE_OUT_OF_RANGE, "a resolution of %g is not between 2^-60 and 2^60",
                    desc->resolution);

    if (desc->chunk_vertices != 0 && desc->chunk_vertices < FEWEST_CHUNK_VERTICES)
        return FAIL(error, SCREE_OUT_OF_RANGE, "chunks need room for %d vertices, not %u",
                    FEWEST_CHUNK_VERTICES, desc->chunk_vertices);

    if (desc->cloud_points > SCREE_MAP_MAX_CLOUD_POINTS)
        return FAIL(error, SCREE_OUT_OF_RANGE, "%u cloud points are more than the limit of %d",
                    desc->cloud_points, SCREE_MAP_MAX_CLOUD_POINTS);

    if (!isfinite(desc->uv_scale))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the UV scale is not finite");

    if (!isfinite(desc->collider_min_edge) || desc->collider_min_edge < 0)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the colliders' shortest edge is negative or not finite");

    return SCREE_OK;
}

static scree_map_desc with_defaults(scree_map_desc desc)
{
    desc.resolution = desc.resolution != 0 ? ldexp(1, ilogb(desc.resolution)) : SCREE_MAP_DEFAULT_RESOLUTION;

    if (desc.chunk_vertices == 0)
        desc.chunk_vertices = DEFAULT_CHUNK_VERTICES;

    if (desc.merges_per_update == 0)
        desc.merges_per_update = DEFAULT_MERGES_PER_UPDATE;

    if (desc.uv_scale == 0)
        desc.uv_scale = 1;

    if (desc.collider_min_edge == 0)
        desc.collider_min_edge = default_collider_min_edge;

    return desc;
}

scree_status map_create(scree_context *context, const scree_map_desc *desc, map_world **result,
                        scree_error *error)
{
    TRY(REQUIRE(error, context));
    TRY(check_desc(desc, error));

    map_world *map = as_map(world_create(context, &map_kind, sizeof(map_world)));
    TRY_MEMORY(map);

    map->options = with_defaults(*desc);
    map->steps_per_unit = 1 / map->options.resolution;
    map->root = HEAP_NEW(context->memory, map_node);

    if (!map->root) {
        scree_world_destroy(&map->world);
        return SCREE_OUT_OF_MEMORY;
    }

    map->root->corner = WHOLE_GRID.min;
    map->root->level = ROOT_LEVEL;
    *result = map;
    return SCREE_OK;
}

scree_world *scree_map_create(scree_context *context, const scree_map_desc *desc, scree_error *error)
{
    map_world *map;
    scree_status status = map_create(context, desc ? desc : &(scree_map_desc){0}, &map, error);

    return error_explain(error, status) == SCREE_OK ? &map->world : NULL;
}
