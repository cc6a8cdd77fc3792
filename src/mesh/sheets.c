/* Shells that have no inside: telling them from solids, and making slabs of them.

   An open part is a sheet if its triangles face much the same way, those along its rim too. A lid or a tile
   is as flat, but its rim turns down. */

#include "mesh/repair.h"

/* The least mean cosine, over the area and along the rim, between a sheet's triangles and its normal. */
#define FLAT_COSINE 0.9999
#define SHALLOW_COSINE 0.8    /* it is solid only as a bump on something that is */
#define CURVED_COSINE 0.6     /* it is thickened if that is asked for, and otherwise filled */
#define CURVED_RIM_COSINE 0.3 /* likewise */

#define MITRE_DAMPING 1e-5 /* keeps a step out of the directions that no plane has a say in */
#define LONGEST_MITRE 2.0

/* Sums over a shell's own triangles. */
typedef struct shell_shape {
    vec3 facing, rim_facing;
    double area, rim_length;
    vec3 largest_facing;
    bool is_sheet;
} shell_shape;

/* The normal equations of a point's planes. */
typedef struct mitre_sums {
    vec3 rows[3], normals;
} mitre_sums;

typedef struct slab_maker {
    repair *job;
    vec3 *mitres;
    uint32_t *front_points, *front_wedges; /* 0 until made; the back's follows the front's */
} slab_maker;

static vec3 solve_mitre(mitre_sums sums)
{
    double damping = MITRE_DAMPING * (sums.rows[0].x + sums.rows[1].y + sums.rows[2].z);

    if (damping == 0)
        return (vec3){0};

    vec3 x = plus(sums.rows[0], (vec3){damping, 0, 0}), y = plus(sums.rows[1], (vec3){0, damping, 0});
    vec3 z = plus(sums.rows[2], (vec3){0, 0, damping}), pull = scaled(sums.normals, 1 + MITRE_DAMPING);
    vec3 step = {dot(pull, cross(y, z)), dot(pull, cross(z, x)), dot(pull, cross(x, y))};

    step = scaled(step, 1 / dot(x, cross(y, z)));
    return length_of(step) > LONGEST_MITRE ? scaled(unit(step), LONGEST_MITRE) : step;
}

scree_status find_mitres(const repair *job, uint32_t ignored_tags, vec3 **mitres)
{
    TRY_MEMORY(*mitres = ARENA_ARRAY(job->scratch, vec3, job->skin.points.count));

    arena_mark mark = arena_save(job->scratch);
    mitre_sums *sums = ARENA_ZEROED(job->scratch, mitre_sums, job->skin.points.count);
    TRY_MEMORY(sums);

    for (uint32_t t = 0; t < job->skin.triangles.count; t++) {
        vec3 area = area_of_triangle(job, t), normal = unit(area);
        double span = taxicab_norm(side_vector(job, 3 * t)) + taxicab_norm(side_vector(job, 3 * t + 1));

        /* A needle's normal is only noise. */
        if (has_tag(job, t, ignored_tags) || dot(area, normal) <= job->rounding * span)
            continue;

        for (uint32_t side = 3 * t; side < 3 * t + 3; side++) {
            mitre_sums *sum = &sums[job->links.starts[side]];

            sum->normals = plus(sum->normals, normal);

            for (int axis = 0; axis < 3; axis++)
                sum->rows[axis] = plus(sum->rows[axis], scaled(normal, component(normal, axis)));
        }
    }

    for (uint32_t point = 0; point < job->skin.points.count; point++)
        (*mitres)[point] = solve_mitre(sums[point]);

    arena_rewind(job->scratch, mark);
    return SCREE_OK;
}

static bool is_on_rim(const repair *job, uint32_t side)
{
    return has_tag(job, job->links.twins[side] / 3, TAG_ADDED);
}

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
    bool any_solid = false, any_sheet = false;

    for (uint32_t shell = 0; shell < job->shell_count; shell++) {
        shell_shape *shape = &shapes[shell];

        shape->is_sheet = shape->area == 0 || fabs(job->volumes[shell]) <= job->rounding * shape->area ||
                          faces_one_way(shape, FLAT_COSINE, FLAT_COSINE) ||
                          (job->thickness > 0 && faces_one_way(shape, CURVED_COSINE, CURVED_RIM_COSINE));

        any_sheet |= shape->is_sheet;
        any_solid |= !shape->is_sheet && !faces_one_way(shape, SHALLOW_COSINE, SHALLOW_COSINE);
    }

    for (uint32_t shell = 0; shell < job->shell_count && !any_solid; shell++)
        shapes[shell].is_sheet = true;

    return any_sheet || !any_solid;
}

/* Gives the wedge on the slab's front for one on the sheet. */
static scree_status lift_wedge(slab_maker *maker, uint32_t *index)
{
    repair *job = maker->job;
    surface *skin = &job->skin;
    wedge corner = skin->wedges.items[*index];
    uint32_t *front_point = &maker->front_points[corner.point], *front_wedge = &maker->front_wedges[*index];

    if (*front_point == 0) {
        vec3 at = point_at(job, corner.point), step = scaled(maker->mitres[corner.point], job->thickness / 2);

        *front_point = skin->points.count;
        TRY(LIST_PUSH(job->scratch, &skin->points, narrow(plus(at, step))));
        TRY(LIST_PUSH(job->scratch, &skin->points, narrow(minus(at, step))));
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

static scree_status thicken_triangle(slab_maker *maker, uint32_t t)
{
    repair *job = maker->job;

    for (uint32_t side = 3 * t; side < 3 * t + 3; side++)
        TRY(lift_wedge(maker, wedge_at(&job->skin, side)));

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

static scree_status thicken_sheets(repair *job, const shell_shape *shapes)
{
    const uint32_t count = job->skin.triangles.count;
    slab_maker maker = {.job = job};

    /* A sheet that came closed has a back of its own, which goes as a cap would. */
    for (uint32_t t = 0; t < count; t++) {
        const shell_shape *shape = &shapes[job->shells[t]];

        if (shape->is_sheet && shape->rim_length == 0 &&
            dot(area_of_triangle(job, t), shape->largest_facing) <= 0)
            job->skin.triangles.items[t].tag |= TAG_ADDED;
    }

    TRY(find_mitres(job, TAG_ADDED, &maker.mitres));
    TRY_MEMORY(maker.front_points = ARENA_ZEROED(job->scratch, uint32_t, job->skin.points.count));
    TRY_MEMORY(maker.front_wedges = ARENA_ZEROED(job->scratch, uint32_t, job->skin.wedges.count));

    for (uint32_t t = 0; t < count; t++)
        if (shapes[job->shells[t]].is_sheet && !has_tag(job, t, TAG_ADDED))
            TRY(thicken_triangle(&maker, t));

    for (uint32_t shell = 0; shell < job->shell_count; shell++)
        job->record.thickened_parts += shapes[shell].is_sheet && shapes[shell].area > 0;

    job->rounding = float_tolerance(surface_bounds(&job->skin));
    return SCREE_OK;
}

scree_status settle_sheets(repair *job)
{
    const uint32_t count = job->skin.triangles.count;
    shell_shape *shapes = ARENA_ZEROED(job->scratch, shell_shape, job->shell_count);
    TRY_MEMORY(shapes);

    measure_shapes(job, shapes);

    bool any_sheet = find_sheets(job, shapes);

    if (any_sheet && job->thickness > 0)
        TRY(thicken_sheets(job, shapes));

    for (uint32_t t = 0; t < count && any_sheet; t++) {
        if (shapes[job->shells[t]].is_sheet && (job->thickness == 0 || has_tag(job, t, TAG_ADDED))) {
            job->record.filled_holes -= has_tag(job, t, TAG_FIRST_OF_CAP);
            job->skin.triangles.items[t].tag |= TAG_DROPPED;
        }
    }

    return any_sheet || !job->links.is_closed ? reclose(job) : SCREE_OK;
}
