/* Rounding a cell's corners may leave it slightly concave, so its hull is built anew from them. */

#include "brush/matter/hulls.h"

#include "core/sort.h"

/* Planes across an axis lie on multiples of this. */
#define FINEST_CUT 0x1p-20

static const hull_limits all_points = {.most_points = MOST_HULL_POINTS};

static inline bool is_less(const double *a, const double *b)
{
    return *a < *b;
}

DEFINE_SORT(sort_ascending, double, is_less)

vec3 origin_for(scree_box bounds)
{
    int exponent;
    (void)frexp(largest_magnitude(box_size(bounds)), &exponent);

    double step = ldexp(1, exponent - 4);
    vec3 steps = scaled(box_center(bounds), 1 / step);

    return scaled((vec3){floor(steps.x + 0.5), floor(steps.y + 0.5), floor(steps.z + 0.5)}, step);
}

/* Gives the two sides of the median of the corners along an axis, or fewer parts if that is no cut. */
static scree_status halve_corners(const polyhedron *shape, int axis, arena *scratch, polyhedron_list *halves)
{
    uint32_t count = shape->corners.count;
    double *places = ARENA_ARRAY(scratch, double, count);
    exact_plane *plane = ARENA_ARRAY(scratch, exact_plane, 1);
    polyhedron below;

    TRY_MEMORY(places);
    TRY_MEMORY(plane);

    for (uint32_t i = 0; i < count; i++)
        places[i] = component(shape->corners.items[i].position, axis);

    TRY(sort_ascending(places, count, scratch));
    *plane = dyadic_plane(axis, 1, FINEST_CUT * floor(places[count / 2] / FINEST_CUT));

    TRY(polyhedron_copy(&below, shape, scratch));
    TRY(peel_off(&below, plane, scratch, halves));
    return below.corners.count > 0 ? LIST_PUSH(scratch, halves, below) : SCREE_OK;
}

/* Takes the cut whose larger half has the fewest corners. A shape that no cut helps is too small to matter.
 */
static scree_status find_best_halves(const polyhedron *shape, arena *scratch, polyhedron_list *best)
{
    uint32_t fewest = shape->corners.count;

    for (int axis = 0; axis < 3; axis++) {
        polyhedron_list halves = {0};
        uint32_t most = 0;

        TRY(halve_corners(shape, axis, scratch, &halves));

        for (uint32_t i = 0; i < halves.count; i++)
            most = halves.items[i].corners.count > most ? halves.items[i].corners.count : most;

        if (most < fewest) {
            fewest = most;
            *best = halves;
        }
    }

    return SCREE_OK;
}

scree_status split_into_hulls(const polyhedron *shape, arena *scratch, polyhedron_list *parts)
{
    uint32_t next = parts->count;

    TRY(LIST_PUSH(scratch, parts, *shape));

    while (next < parts->count) {
        polyhedron_list halves = {0};

        if (parts->items[next].corners.count > MOST_HULL_POINTS)
            TRY(find_best_halves(&parts->items[next], scratch, &halves));

        if (halves.count < 2) {
            next++;
        } else {
            parts->items[next] = halves.items[0];
            TRY(LIST_PUSH(scratch, parts, halves.items[1]));
        }
    }

    return SCREE_OK;
}

/* The builder's lists and the scratch memory are in different arenas. */
static scree_status add_hulls_of_cell(collider_builder *builder, const cell *source, arena *memory,
                                      arena *scratch)
{
    polyhedron_list parts = {0};

    TRY(split_into_hulls(&source->shape, scratch, &parts));

    for (uint32_t part = 0; part < parts.count; part++) {
        uint32_t count = parts.items[part].corners.count;
        vec3f *points = ARENA_ARRAY(scratch, vec3f, count);
        convex_hull hull;
        TRY_MEMORY(points);

        for (uint32_t i = 0; i < count; i++)
            points[i] = narrow(minus(parts.items[part].corners.items[i].position, builder->origin));

        TRY(hull_build(points, count, all_points, scratch, &hull));

        if (hull.point_count > 0) {
            TRY(collider_add_hull(builder, &hull, memory));
            builder->hulls.items[builder->hulls.count - 1].material = source->material;
        }
    }

    return SCREE_OK;
}

scree_status add_hulls_of_cells(collider_builder *builder, const cell_list *cells, arena *scratch)
{
    arena work = {.memory = scratch->memory};
    scree_status status = SCREE_OK;

    for (uint32_t i = 0; i < cells->count && status == SCREE_OK; i++) {
        status = add_hulls_of_cell(builder, &cells->items[i], scratch, &work);
        arena_reset(&work);
    }

    arena_destroy(&work);
    return status;
}

scree_status ensure_a_hull(collider_builder *builder, const surface *skin, arena *scratch)
{
    convex_hull hull;

    if (builder->hulls.count > 0 || skin->points.count == 0)
        return SCREE_OK;

    TRY(hull_build_thick(skin->points.items, skin->points.count, all_points, scratch, &hull));
    return collider_add_hull(builder, &hull, scratch);
}
