/* From any mesh to a solid. The surface is first made closed, with as little change as that takes; then its
   winding number says what is inside, and the union keeps the boundary of that. */

#include "mesh/repair/repair.h"

#include "mesh/repair/normals.h"
#include "mesh/solid.h"

#define DEFAULT_WELD_SHARE 1e-5
#define LARGEST_MODEL_SIZE 1e30 /* leaves room in a float for sums of coordinates */

static scree_status check_desc(const scree_solid_desc *desc, scree_error *error)
{
    if (!isfinite(desc->weld_tolerance) || desc->weld_tolerance < 0)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the weld tolerance is negative or not finite");

    if (!isfinite(desc->thickness) || desc->thickness < 0)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the thickness is negative or not finite");

    return SCREE_OK;
}

/* Subtracting this is exact, since every coordinate is within a factor of two of it. */
static double exact_shift(double min, double max, double size)
{
    return lesser(fabs(min), fabs(max)) > 2 * size ? min : 0;
}

/* Brings the origin to a model that is far from it, so that new points are as fine as the model is small. */
static scree_box move_origin_near(surface *skin)
{
    scree_box bounds = surface_bounds(skin);
    double size = largest_magnitude(box_size(bounds));
    vec3 shift = {exact_shift(bounds.min.x, bounds.max.x, size),
                  exact_shift(bounds.min.y, bounds.max.y, size),
                  exact_shift(bounds.min.z, bounds.max.z, size)};

    for (uint32_t i = 0; i < skin->points.count; i++)
        skin->points.items[i] = narrow(minus(widen(skin->points.items[i]), shift));

    skin->origin = plus(skin->origin, shift);
    return (scree_box){minus(bounds.min, shift), minus(bounds.max, shift)};
}

static scree_status begin_repair(repair *job, const scree_mesh *mesh, const scree_solid_desc *desc,
                                 scree_error *error)
{
    scree_mesh_data data;

    TRY(check_desc(desc, error));
    TRY(scree_mesh_get_data(mesh, &data, error));
    TRY(surface_from_mesh(mesh, job->scratch, &job->skin));

    if (job->skin.triangles.count == 0)
        return FAIL(error, SCREE_BAD_DATA, "the mesh has no triangles with three distinct corners");

    /* Vertices that nothing uses must not count towards the model's size. */
    TRY(surface_compact(&job->skin, job->scratch));

    scree_box bounds = move_origin_near(&job->skin);
    double size = largest_magnitude(box_size(bounds));

    if (greater(size, desc->thickness) > LARGEST_MODEL_SIZE)
        return FAIL(error, SCREE_OUT_OF_RANGE, "the model's size or thickness is over %g",
                    LARGEST_MODEL_SIZE);

    job->rounding = float_tolerance(bounds);
    job->weld_tolerance = desc->weld_tolerance > 0 ? desc->weld_tolerance : DEFAULT_WELD_SHARE * size;
    job->may_widen_weld = desc->weld_tolerance == 0;
    job->thickness = desc->thickness;
    job->has_no_overlaps = desc->has_no_overlaps && desc->thickness == 0;
    job->record.dropped_triangles = data.triangle_count - job->skin.triangles.count;

    for (uint32_t t = 0; t < job->skin.triangles.count; t++)
        job->skin.triangles.items[t].tag = 0;

    return link_sides(&job->skin, job->scratch, &job->links);
}

static scree_status close_surface(repair *job)
{
    if (job->links.is_closed)
        return SCREE_OK;

    /* Repeats hide open borders, and welding makes more repeats. */
    TRY(drop_repeats(job));
    TRY(weld_borders(job));
    TRY(drop_repeats(job));
    TRY(orient_patches(job));

    uint32_t *parts = sets_of_twins(job);
    TRY_MEMORY(parts);
    TRY(pair_sides(job, parts));
    return fill_holes(job);
}

/* A flipped triangle's normals may have been right all along, or wrong with it. */
static scree_status turn_normals(repair *job)
{
    surface *skin = &job->skin;
    uint32_t *turned = ARENA_ZEROED(job->scratch, uint32_t, skin->wedges.count); /* 0 until there is a copy */
    TRY_MEMORY(turned);

    for (uint32_t t = 0; t < skin->triangles.count; t++) {
        if (!has_tag(job, t, TAG_FLIPPED))
            continue;

        job->record.flipped_triangles += !has_tag(job, t, TAG_ADDED);

        for (int i = 0; i < 3; i++) {
            uint32_t *index = &skin->triangles.items[t].wedges[i];
            wedge corner = skin->wedges.items[*index];

            if (dot(widen(corner.normal), area_of_triangle(job, t)) >= 0)
                continue;

            if (turned[*index] == 0) {
                corner.normal = narrow(minus((vec3){0}, widen(corner.normal)));
                turned[*index] = skin->wedges.count;
                TRY(LIST_PUSH(job->scratch, &skin->wedges, corner));
            }

            *index = turned[*index];
        }
    }

    return SCREE_OK;
}

static scree_status repair_surface(repair *job, scree_error *error)
{
    TRY(close_surface(job));
    TRY(separate_shells(job));
    TRY(settle_sheets(job));

    if (job->skin.triangles.count == 0 && job->thickness == 0)
        return FAIL(error, SCREE_BAD_DATA,
                    "the model has no inside: it is only sheets, which need a thickness to become solid");

    TRY(turn_outward(job));
    TRY(turn_normals(job));
    TRY(make_missing_normals(&job->skin, &job->links, job->scratch));

    scree_status status = job->has_no_overlaps ? SCREE_OK : unite_shells(job);

    if (status == SCREE_BAD_DATA)
        return FAIL(error, status, "the model's overlapping parts could not be united");

    if (status == SCREE_OK && job->skin.triangles.count == 0)
        return FAIL(error, SCREE_BAD_DATA, "the model has no inside: it is too thin for its size");

    if (status == SCREE_OK && job->skin.triangles.count > SCREE_MAX_TRIANGLES)
        return FAIL(error, SCREE_OUT_OF_RANGE, "the solid would have over %d triangles", SCREE_MAX_TRIANGLES);

    return status;
}

static scree_status make_solid(scree_context *context, repair *job, scree_solid **solid, scree_error *error)
{
    TRY(repair_surface(job, error));

    for (uint32_t t = 0; t < job->skin.triangles.count; t++)
        job->skin.triangles.items[t].tag = NO_INDEX;

    scree_status status = solid_from_surface(context, &job->skin, job->scratch, solid);

    if (status == SCREE_BAD_DATA)
        return FAIL(error, status, "the model could not be closed");

    TRY(status);

    scree_solid_info *info = &(*solid)->info;

    info->welded_vertices = job->record.welded_vertices;
    info->dropped_triangles = job->record.dropped_triangles;
    info->flipped_triangles = job->record.flipped_triangles;
    info->filled_holes = job->record.filled_holes;
    info->thickened_parts = job->record.thickened_parts;
    info->cavities = job->record.cavities;
    info->crossing_pairs = job->record.crossing_pairs;
    return SCREE_OK;
}

scree_solid *scree_solid_create(scree_context *context, const scree_mesh *mesh, const scree_solid_desc *desc,
                                scree_error *error)
{
    if (REQUIRE(error, context) != SCREE_OK)
        return NULL;

    arena scratch = {.memory = context->memory};
    repair job = {.scratch = &scratch};
    scree_solid *solid = NULL;
    scree_status status = begin_repair(&job, mesh, desc ? desc : &(scree_solid_desc){0}, error);

    if (status == SCREE_OK)
        status = make_solid(context, &job, &solid, error);

    error_explain(error, status);
    arena_destroy(&scratch);
    return solid;
}
