/* From a description to a pattern's recipe. */

#include "core/space.h"
#include "fracture/pattern/sites.h"

static scree_status copy_sites(const scree_pattern_desc *desc, scree_pattern *pattern, scree_error *error)
{
    if (desc->site_count > SCREE_MAX_CELLS)
        return FAIL(error, SCREE_OUT_OF_RANGE, "%u sites are more than the limit of %d", desc->site_count,
                    SCREE_MAX_CELLS);

    TRY(REQUIRE(error, desc->sites));
    TRY(LIST_RESERVE(&pattern->storage, &pattern->recipe.sites, desc->site_count));

    memcpy(pattern->recipe.sites.items, desc->sites, desc->site_count * sizeof(vec3));
    pattern->recipe.sites.count = desc->site_count;
    return SCREE_OK;
}

/* Scaling first keeps the length in range. A plane that is no plane comes out as NaN. */
static scree_plane with_unit_normal(scree_plane plane)
{
    double longest = largest_magnitude(plane.normal);
    vec3 normal = {plane.normal.x / longest, plane.normal.y / longest, plane.normal.z / longest};
    double length = length_of(normal);

    return (scree_plane){scaled(normal, 1 / length), plane.offset / longest / length};
}

static scree_status copy_planes(const scree_pattern_desc *desc, scree_pattern *pattern, scree_error *error)
{
    pattern_recipe *recipe = &pattern->recipe;
    bool has_cells = desc->kind == SCREE_PATTERN_CELLS;
    uint64_t most_planes = (uint64_t)SCREE_MAX_PLANES * (has_cells ? SCREE_MAX_CELLS : 1);

    if (has_cells && desc->cell_count > SCREE_MAX_CELLS)
        return FAIL(error, SCREE_OUT_OF_RANGE, "%u cells are more than the limit of %d", desc->cell_count,
                    SCREE_MAX_CELLS);

    if (desc->plane_count > most_planes)
        return FAIL(error, SCREE_OUT_OF_RANGE, "%u planes are more than the limit of %llu", desc->plane_count,
                    (unsigned long long)most_planes);

    TRY(REQUIRE(error, desc->planes));

    if (has_cells)
        TRY(REQUIRE(error, desc->cell_sizes));

    for (uint32_t i = 0; i < desc->plane_count; i++)
        TRY(LIST_PUSH(&pattern->storage, &recipe->planes, with_unit_normal(desc->planes[i])));

    for (uint32_t i = 0; has_cells && i < desc->cell_count; i++)
        TRY(LIST_PUSH(&pattern->storage, &recipe->cell_sizes, desc->cell_sizes[i]));

    return SCREE_OK;
}

static scree_status check_generated(const scree_pattern_desc *desc, scree_error *error)
{
    if (desc->kind < SCREE_PATTERN_UNIFORM || desc->kind > SCREE_PATTERN_BRICKS)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "%d is not a kind of pattern", desc->kind);

    if (desc->count > SCREE_MAX_CELLS)
        return FAIL(error, SCREE_OUT_OF_RANGE, "%u cells are more than the limit of %d", desc->count,
                    SCREE_MAX_CELLS);

    if (!vec3_is_finite(desc->at) || !vec3_is_finite(desc->axis) || !vec3_is_finite(box_size(desc->bounds)))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the pattern's place, axis or bounds are not finite");

    return check_box(&desc->bounds, error);
}

static scree_status write_recipe(const scree_pattern_desc *desc, scree_pattern *pattern, arena *scratch,
                                 scree_error *error)
{
    bool has_planes = desc->kind == SCREE_PATTERN_PLANES || desc->kind == SCREE_PATTERN_CELLS;

    pattern->recipe.kind = has_planes ? desc->kind : SCREE_PATTERN_SITES;

    if (has_planes)
        return copy_planes(desc, pattern, error);

    if (desc->kind == SCREE_PATTERN_SITES)
        return copy_sites(desc, pattern, error);

    TRY(check_generated(desc, error));
    return generate_sites(desc, pattern, scratch, error);
}

scree_pattern *scree_pattern_create(scree_context *context, const scree_pattern_desc *desc,
                                    scree_error *error)
{
    if (REQUIRE(error, context) != SCREE_OK)
        return NULL;

    arena scratch = {.memory = context->memory};
    scree_pattern *pattern = pattern_allocate(context->memory);
    scree_status status = SCREE_OUT_OF_MEMORY;

    if (pattern)
        status = write_recipe(desc ? desc : &(scree_pattern_desc){0}, pattern, &scratch, error);

    if (status == SCREE_OK)
        status = pattern_complete(pattern, &scratch, error);

    arena_destroy(&scratch);

    if (error_explain(error, status) == SCREE_OK)
        return pattern;

    scree_pattern_destroy(pattern);
    return NULL;
}
