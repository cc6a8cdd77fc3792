/* Making slabs of sheets: a front, a back, and a wall around the rim. */

#include "mesh/repair/slabs.h"

typedef struct slab_maker {
    repair *job;
    vec3 *mitres;
    uint32_t *front_points, *front_wedges; /* 0 until made; the back's follows the front's */
} slab_maker;

/* Gives the wedge on the slab's front for one on the sheet. */
static scree_status lift_wedge(slab_maker *maker, slab extent, uint32_t *index)
{
    repair *job = maker->job;
    surface *skin = &job->skin;
    wedge corner = skin->wedges.items[*index];
    uint32_t *front_point = &maker->front_points[corner.point], *front_wedge = &maker->front_wedges[*index];

    if (*front_point == 0) {
        vec3 at = point_at(job, corner.point), mitre = maker->mitres[corner.point];

        *front_point = skin->points.count;
        TRY(LIST_PUSH(job->scratch, &skin->points, narrow(plus(at, scaled(mitre, extent.front)))));
        TRY(LIST_PUSH(job->scratch, &skin->points, narrow(minus(at, scaled(mitre, extent.back)))));
    }

    if (*front_wedge == 0) {
        *front_wedge = skin->wedges.count;

        for (corner.point = *front_point; corner.point < *front_point + 2; corner.point++)
            TRY(LIST_PUSH(job->scratch, &skin->wedges, corner));
    }

    *index = *front_wedge;
    return SCREE_OK;
}

/* The wall stretches the rim's attributes across the thickness. */
static scree_status add_wall(repair *job, uint32_t side)
{
    surface *skin = &job->skin;
    const uint32_t from = *wedge_at(skin, side), to = *wedge_at(skin, side_after(side));
    const uint32_t sources[] = {to, from, from + 1, to + 1}, first = skin->wedges.count;
    surface_triangle half = {
        .facet = NO_INDEX, .tag = TAG_ADDED, .material = skin->triangles.items[side / 3].material};

    for (int i = 0; i < 4; i++) {
        wedge corner = skin->wedges.items[sources[i]];

        corner.normal = (vec3f){0};
        TRY(LIST_PUSH(job->scratch, &skin->wedges, corner));
    }

    for (uint32_t i = 1; i < 3; i++) {
        memcpy(half.wedges, (uint32_t[]){first, first + i, first + i + 1}, sizeof half.wedges);
        TRY(LIST_PUSH(job->scratch, &skin->triangles, half));
    }

    return SCREE_OK;
}

static scree_status thicken_triangle(slab_maker *maker, slab extent, uint32_t t)
{
    repair *job = maker->job;

    for (uint32_t side = 3 * t; side < 3 * t + 3; side++)
        TRY(lift_wedge(maker, extent, wedge_at(&job->skin, side)));

    for (uint32_t side = 3 * t; side < 3 * t + 3; side++)
        if (is_on_rim(job, side))
            TRY(add_wall(job, side));

    surface_triangle back = job->skin.triangles.items[t];

    for (int i = 0; i < 3; i++)
        back.wedges[i]++;

    flip_triangle(&back);
    back.tag = TAG_ADDED | TAG_FLIPPED;
    return LIST_PUSH(job->scratch, &job->skin.triangles, back);
}

scree_status make_slabs(repair *job, const slab *slabs)
{
    const uint32_t count = job->skin.triangles.count;
    slab_maker maker = {.job = job};

    TRY(find_mitres(job, 0, &maker.mitres));
    TRY_MEMORY(maker.front_points = ARENA_ZEROED(job->scratch, uint32_t, job->skin.points.count));
    TRY_MEMORY(maker.front_wedges = ARENA_ZEROED(job->scratch, uint32_t, job->skin.wedges.count));

    for (uint32_t t = 0; t < count; t++)
        if (slabs[job->shells[t]].back > 0 && !has_tag(job, t, TAG_ADDED))
            TRY(thicken_triangle(&maker, slabs[job->shells[t]], t));

    job->rounding = float_tolerance(surface_bounds(&job->skin));
    return SCREE_OK;
}
