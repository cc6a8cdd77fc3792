/* Offsetting a surface: the least-squares step of each point, which is exact at the corner of a box. */

#include "mesh/repair/repair.h"

#define MITRE_DAMPING 1e-5 /* keeps a step out of the directions that no plane has a say in */
#define LONGEST_MITRE 2.0

/* The normal equations of a point's planes. */
typedef struct mitre_sums {
    vec3 rows[3], normals;
} mitre_sums;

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

scree_status find_mitres(const repair *job, double added_share, vec3 **mitres)
{
    TRY_MEMORY(*mitres = ARENA_ARRAY(job->scratch, vec3, job->skin.points.count));

    arena_mark mark = arena_save(job->scratch);
    mitre_sums *sums = ARENA_ZEROED(job->scratch, mitre_sums, job->skin.points.count);
    TRY_MEMORY(sums);

    for (uint32_t t = 0; t < job->skin.triangles.count; t++) {
        vec3 area = area_of_triangle(job, t), normal = unit(area);
        double span = taxicab_norm(side_vector(job, 3 * t)) + taxicab_norm(side_vector(job, 3 * t + 1));
        double share = has_tag(job, t, TAG_ADDED) ? added_share : 1;

        /* A needle's normal is only noise. */
        if (share == 0 || dot(area, normal) <= job->rounding * span)
            continue;

        for (uint32_t side = 3 * t; side < 3 * t + 3; side++) {
            mitre_sums *sum = &sums[job->links.starts[side]];

            sum->normals = plus(sum->normals, scaled(normal, share));

            for (int axis = 0; axis < 3; axis++)
                sum->rows[axis] = plus(sum->rows[axis], scaled(normal, component(normal, axis)));
        }
    }

    for (uint32_t point = 0; point < job->skin.points.count; point++)
        (*mitres)[point] = solve_mitre(sums[point]);

    arena_rewind(job->scratch, mark);
    return SCREE_OK;
}
