/* The part whose hull holds the most empty space is halved across its longest side, until little of that
   space is left. A search for the best cut, as in mesh/convex/decompose.c, takes ten times as long and gains
   little on rock. */

#include "terrain/edit/hulls.h"

#include "core/error.h"
#include "mesh/convex/wrap.h"

enum {
    MOST_BODY_HULLS = 24,
    TRIAL_POINTS = 40,
    IGNORED_CELLS = 8, /* of empty space */
};

/* Shares of the body's volume. */
#define EMPTY_SHARE 0.15
#define WRAP_SHARE 0.1

#define CUT_MARGIN_CELLS 0x1p-12

typedef struct hull_part {
    lump shape;
    convex_hull hull;
    double empty_volume;
} hull_part;

static scree_status measure_part(hull_part *part, arena *scratch)
{
    TRY(hull_build_thick(part->shape.points, part->shape.point_count,
                         (hull_limits){.most_points = TRIAL_POINTS}, scratch, &part->hull));

    part->empty_volume = hull_full_volume(&part->hull) - lump_volume(&part->shape);
    return SCREE_OK;
}

static scree_plane middle_plane(const convex_hull *hull)
{
    scree_box bounds = bounds_of_points(hull->points, hull->point_count);
    vec3 size = box_size(bounds), normal = {0, 0, 1};

    if (size.x >= size.y && size.x >= size.z)
        normal = (vec3){1, 0, 0};
    else if (size.y >= size.z)
        normal = (vec3){0, 1, 0};

    return (scree_plane){normal, dot(normal, box_center(bounds))};
}

static scree_status split_into_parts(hull_part *parts, uint32_t *count, double cell_size, arena *scratch)
{
    double goal =
        EMPTY_SHARE * lump_volume(&parts[0].shape) + IGNORED_CELLS * cell_size * cell_size * cell_size;

    while (*count < MOST_BODY_HULLS) {
        hull_part *worst = parts;
        double empty_volume = 0;
        lump halves[2];

        for (hull_part *part = parts; part < parts + *count; part++) {
            empty_volume += part->empty_volume;
            worst = part->empty_volume > worst->empty_volume ? part : worst;
        }

        if (empty_volume <= goal)
            break;

        lump_cut cut = {middle_plane(&worst->hull), CUT_MARGIN_CELLS * cell_size};

        TRY(lump_below(&worst->shape, cut, scratch, &halves[0]));
        TRY(lump_below(&worst->shape, opposite_cut(cut), scratch, &halves[1]));

        if (halves[0].triangle_count == 0 || halves[1].triangle_count == 0)
            break;

        worst->shape = halves[0];
        parts[*count].shape = halves[1];
        TRY(measure_part(worst, scratch));
        TRY(measure_part(&parts[(*count)++], scratch));
    }

    return SCREE_OK;
}

scree_status cover_with_hulls(const lump *body, vec3 origin, double cell_size, arena *scratch,
                              scree_collider **collider)
{
    hull_part parts[MOST_BODY_HULLS] = {{.shape = *body}};
    collider_builder builder = {.origin = origin};
    uint32_t count = 1;

    TRY(measure_part(&parts[0], scratch));
    TRY(split_into_parts(parts, &count, cell_size, scratch));

    for (hull_part *part = parts; part < parts + count; part++) {
        /* A trial hull that has used all its points may have left some out. */
        if (part->hull.lost_volume > 0)
            TRY(wrap_points(part->shape.points, part->shape.point_count, WRAP_SHARE, TRIAL_POINTS, scratch,
                            &part->hull));

        TRY(collider_add_hull(&builder, &part->hull, scratch));
    }

    TRY_MEMORY(*collider = collider_pack(scratch->memory, &builder));
    return SCREE_OK;
}
