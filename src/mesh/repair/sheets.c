/* Shells that have no inside: telling them from solids, and making slabs of them.

   An open part is a sheet if its triangles face much the same way, those along its rim too. A lid or a tile
   is as flat, but its rim turns down. */

#include "mesh/repair/slabs.h"

/* The least mean cosine, over the area and along the rim, between a sheet's triangles and its normal. */
#define FLAT_COSINE 0.9999
#define SHALLOW_COSINE 0.8    /* it is solid only as a bump on something that is */
#define CURVED_COSINE 0.6     /* it is thickened if that is asked for, and otherwise filled */
#define CURVED_RIM_COSINE 0.3 /* likewise */

static void measure_shapes(const repair *job, shell_shape *shapes)
{
    for (uint32_t t = 0; t < job->skin.triangles.count; t++) {
        if (has_tag(job, t, TAG_ADDED))
            continue;

        shell_shape *shape = &shapes[job->shells[t]];
        vec3 area = scaled(area_of_triangle(job, t), 0.5);

        shape->facing = plus(shape->facing, area);
        shape->area += length_of(area);

        if (dot(area, area) > dot(shape->largest_facing, shape->largest_facing))
            shape->largest_facing = area;

        for (uint32_t side = 3 * t; side < 3 * t + 3 && job->record.filled_holes > 0; side++) {
            double length = is_on_rim(job, side) ? length_of(side_vector(job, side)) : 0;

            shape->rim_facing = plus(shape->rim_facing, scaled(unit(area), length));
            shape->rim_length += length;
        }
    }
}

static bool faces_one_way(const shell_shape *shape, double cosine, double rim_cosine)
{
    return shape->rim_length > 0 && length_of(shape->facing) >= cosine * shape->area &&
           dot(shape->rim_facing, unit(shape->facing)) >= rim_cosine * shape->rim_length;
}

/* Says whether there are any. */
static bool find_sheets(const repair *job, shell_shape *shapes)
{
    bool any_sheet = false;

    for (uint32_t shell = 0; shell < job->shell_count; shell++) {
        shell_shape *shape = &shapes[shell];

        shape->is_flat = shape->area > 0 && faces_one_way(shape, FLAT_COSINE, FLAT_COSINE);
        shape->is_sheet = shape->is_flat || shape->area == 0 ||
                          fabs(job->volumes[shell]) <= job->rounding * shape->area ||
                          (job->thickness > 0 && faces_one_way(shape, CURVED_COSINE, CURVED_RIM_COSINE));

        any_sheet |= shape->is_sheet;
    }

    return any_sheet;
}

static bool has_body(const repair *job, const shell_shape *shapes, const slab *slabs)
{
    for (uint32_t shell = 0; shell < job->shell_count; shell++)
        if (shapes[shell].is_sheet ? slabs[shell].back > 0
                                   : !faces_one_way(&shapes[shell], SHALLOW_COSINE, SHALLOW_COSINE))
            return true;

    return false;
}

static scree_status thicken_sheets(repair *job, const shell_shape *shapes, slab *slabs)
{
    /* A sheet that came closed has a back of its own, which goes as a cap would. */
    for (uint32_t t = 0; t < job->skin.triangles.count && job->thickness > 0; t++) {
        const shell_shape *shape = &shapes[job->shells[t]];

        if (shape->is_sheet && shape->rim_length == 0 &&
            dot(area_of_triangle(job, t), shape->largest_facing) <= 0)
            job->skin.triangles.items[t].tag |= TAG_ADDED;
    }

    TRY(find_backing(job, shapes, slabs));

    for (uint32_t shell = 0; shell < job->shell_count; shell++) {
        if (shapes[shell].is_sheet && shapes[shell].area > 0 && slabs[shell].back == 0)
            slabs[shell] = (slab){job->thickness / 2, job->thickness / 2};

        job->record.thickened_parts += slabs[shell].back > 0;
    }

    return job->record.thickened_parts > 0 ? make_slabs(job, slabs) : SCREE_OK;
}

scree_status settle_sheets(repair *job)
{
    const uint32_t count = job->skin.triangles.count;
    shell_shape *shapes = ARENA_ZEROED(job->scratch, shell_shape, job->shell_count);
    slab *slabs = ARENA_ZEROED(job->scratch, slab, job->shell_count);

    TRY_MEMORY(shapes);
    TRY_MEMORY(slabs);
    measure_shapes(job, shapes);

    const bool any_sheet = find_sheets(job, shapes);

    if (any_sheet)
        TRY(thicken_sheets(job, shapes, slabs));

    if (!has_body(job, shapes, slabs)) {
        job->skin.triangles.count = 0;
        return reclose(job);
    }

    for (uint32_t t = 0; t < count && any_sheet; t++) {
        if (shapes[job->shells[t]].is_sheet &&
            (slabs[job->shells[t]].back == 0 || has_tag(job, t, TAG_ADDED))) {
            job->record.filled_holes -= has_tag(job, t, TAG_FIRST_OF_CAP);
            job->skin.triangles.items[t].tag |= TAG_DROPPED;
        }
    }

    return any_sheet || !job->links.is_closed ? reclose(job) : SCREE_OK;
}
