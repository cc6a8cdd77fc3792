/* Makes the pattern that the options ask for, places it, and breaks a solid with it. */

#include "cli/fracture/breaking.h"

#include "core/vector.h"

/* Even slabs across the longest side. The planes count from the impact. */
static void plan_slabs(scree_pattern_desc *desc, scree_box bounds, scree_plane *planes)
{
    vec3 size = box_size(bounds);
    double length = largest_magnitude(size);
    vec3 normal = {size.x == length, size.x < length && size.y == length, size.x < length && size.y < length};
    double start = dot(normal, minus(bounds.min, desc->at));

    for (uint32_t i = 1; i < desc->count; i++)
        planes[i - 1] = (scree_plane){normal, start + length * i / desc->count};

    /* One slab is any pattern of one cell. */
    desc->kind = desc->count > 1 ? SCREE_PATTERN_PLANES : SCREE_PATTERN_UNIFORM;
    desc->planes = planes;
    desc->plane_count = desc->count - 1;
}

static scree_pattern *fit_pattern(breaking *work, const scree_solid *solid, scree_box bounds, vec3 at)
{
    const fracture_options *options = &work->options;
    scree_plane planes[SCREE_MAX_PLANES];
    scree_pattern_desc desc = {
        .kind = options->pattern == NO_PATTERN ? SCREE_PATTERN_UNIFORM : options->pattern,
        .count = options->pieces > 0 ? (uint32_t)options->pieces : DEFAULT_PIECES,
        .seed = work->run->seed,
        .solid = solid,
        .at = at,
    };

    if (options->pattern == SLICING_PLANES)
        plan_slabs(&desc, bounds, planes);

    return scree_pattern_create(work->run->context, &desc, &work->run->error);
}

scree_status decompose_solid(breaking *work, scree_solid *solid)
{
    scree_solid_info info;

    TRY(scree_solid_get_info(solid, &info, &work->run->error));
    return info.hull_count > 0 ? SCREE_OK : scree_solid_decompose(solid, NULL, &work->run->error);
}

scree_status keep_pieces(breaking *work, scree_piece *const *pieces, uint32_t count)
{
    TRY(error_explain(&work->run->error, LIST_RESERVE(&work->scratch, &work->pieces, count)));

    for (uint32_t i = 0; i < count; i++)
        work->pieces.items[work->pieces.count++] = scree_piece_retain(pieces[i]);

    return SCREE_OK;
}

scree_status break_solid(breaking *work, scree_solid *solid)
{
    const fracture_options *options = &work->options;
    scree_error *error = &work->run->error;
    scree_solid_info info;
    scree_fracture_result result;

    TRY(scree_solid_get_info(solid, &info, error));

    if (options->colliders)
        TRY(decompose_solid(work, solid));

    scree_fracture_desc desc = {
        .at = options->impact.is_given ? options->impact.at : info.center,
        .radius = options->radius,
        .inside_material = work->model.material_count,
        .roughness = options->roughness,
        .seed = work->run->seed,
    };

    scree_pattern *fitted = work->sites ? NULL : fit_pattern(work, solid, info.bounds, desc.at);
    scree_fracture *fracture = scree_fracture_create(solid, work->sites ? work->sites : fitted, &desc, error);

    if (scree_fracture_get_result(fracture, &result, error) == SCREE_OK) {
        keep_pieces(work, result.pieces, result.piece_count);
        work->cells += result.cell_count;
    }

    scree_fracture_destroy(fracture);
    scree_pattern_destroy(fitted);
    return error->code;
}
