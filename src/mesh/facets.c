/* A facet grows from its largest triangle, whose plane and attributes are the best known, and takes in each
   neighbour whose corners that triangle predicts. Holding all to one triangle keeps a gentle curve from
   passing for flat. */

#include "mesh/facets.h"

#include "core/sort.h"

/* A blended normal is made unit again, so it is only nearly linear. */
static const double normal_tolerance = 0.02;
static const double uv_tolerance = 0x1p-15, relative_uv_tolerance = 0x1p-20;
static const int color_tolerance = 2;

typedef struct seed {
    double squared_area;
    uint32_t triangle;
} seed;

typedef struct model {
    const surface_triangle *triangle;
    vec3 origin, first_side, second_side, normal;
    double squared_area; /* the squared length of the normal */
} model;

static bool seed_precedes(const seed *a, const seed *b)
{
    return a->squared_area > b->squared_area;
}

DEFINE_SORT(sort_seeds, seed, seed_precedes)

static model model_of(const surface *skin, uint32_t index)
{
    model plane = {.triangle = &skin->triangles.items[index]};

    plane.origin = corner_position(skin, plane.triangle, 0);
    plane.first_side = minus(corner_position(skin, plane.triangle, 1), plane.origin);
    plane.second_side = minus(corner_position(skin, plane.triangle, 2), plane.origin);
    plane.normal = cross(plane.first_side, plane.second_side);
    plane.squared_area = dot(plane.normal, plane.normal);
    return plane;
}

static bool lies_in_plane(const surface *skin, const model *plane, const surface_triangle *other,
                          double tolerance)
{
    double farthest = 0;

    for (int i = 0; i < 3; i++)
        farthest = greater(farthest,
                           fabs(dot(plane->normal, minus(corner_position(skin, other, i), plane->origin))));

    return farthest * farthest < tolerance * tolerance * plane->squared_area;
}

static bool predicts_wedge(const surface *skin, const model *plane, const wedge *actual)
{
    const wedge *wedges = skin->wedges.items;
    const uint32_t *corners = plane->triangle->wedges;
    vec3 offset = minus(widen(skin->points.items[actual->point]), plane->origin);
    double u = dot(cross(offset, plane->second_side), plane->normal) / plane->squared_area;
    double v = dot(cross(plane->first_side, offset), plane->normal) / plane->squared_area;
    wedge expected = blend_wedges(&wedges[corners[0]], &wedges[corners[1]], &wedges[corners[2]], u, v, 0);
    bool agrees = largest_magnitude(minus(widen(expected.normal), widen(actual->normal))) <= normal_tolerance;

    for (int i = 0; i < 2; i++)
        agrees &= fabs((double)expected.uv[i] - actual->uv[i]) <=
                  uv_tolerance + relative_uv_tolerance * fabs((double)actual->uv[i]);

    for (int i = 0; i < 4; i++)
        agrees &= expected.color[i] <= actual->color[i] + color_tolerance &&
                  actual->color[i] <= expected.color[i] + color_tolerance;

    return agrees;
}

static bool belongs(const surface *skin, const model *plane, const surface_triangle *other, double tolerance)
{
    if (other->material != plane->triangle->material || other->tag != plane->triangle->tag ||
        !lies_in_plane(skin, plane, other, tolerance) ||
        dot(triangle_area_vector(skin, other), plane->normal) < 0)
        return false;

    for (int i = 0; i < 3; i++)
        if (!predicts_wedge(skin, plane, &skin->wedges.items[other->wedges[i]]))
            return false;

    return true;
}

static bool has_neighbor_in_plane(const surface *skin, const model *plane, const uint32_t *neighbors,
                                  double tolerance)
{
    for (int i = 0; i < 3; i++)
        if (neighbors[i] != NO_INDEX &&
            lies_in_plane(skin, plane, &skin->triangles.items[neighbors[i]], tolerance))
            return true;

    return false;
}

static void grow_facet(surface *skin, uint32_t first, const uint32_t *neighbors, double tolerance,
                       uint32_t *stack)
{
    surface_triangle *triangles = skin->triangles.items;
    model plane = model_of(skin, first);
    uint32_t count = 0;

    triangles[first].facet = first;
    stack[count++] = first;

    while (count > 0) {
        const uint32_t *across = neighbors + 3 * (size_t)stack[--count];

        for (int i = 0; i < 3; i++) {
            if (across[i] != NO_INDEX && triangles[across[i]].facet == NO_INDEX &&
                belongs(skin, &plane, &triangles[across[i]], tolerance)) {
                triangles[across[i]].facet = first;
                stack[count++] = across[i];
            }
        }
    }
}

scree_status find_facets(surface *skin, const uint32_t *neighbors, double tolerance, arena *scratch)
{
    surface_triangle *triangles = skin->triangles.items;
    uint32_t *stack = ARENA_ARRAY(scratch, uint32_t, skin->triangles.count);
    LIST_OF(seed) seeds = {0};
    TRY_MEMORY(stack);

    for (uint32_t t = 0; t < skin->triangles.count; t++) {
        model plane = model_of(skin, t);
        triangles[t].facet = NO_INDEX;

        if (has_neighbor_in_plane(skin, &plane, neighbors + 3 * (size_t)t, tolerance))
            TRY(LIST_PUSH(scratch, &seeds, (seed){plane.squared_area, t}));
    }

    TRY(sort_seeds(seeds.items, seeds.count, scratch));

    for (uint32_t i = 0; i < seeds.count; i++)
        if (triangles[seeds.items[i].triangle].facet == NO_INDEX)
            grow_facet(skin, seeds.items[i].triangle, neighbors, tolerance, stack);

    for (uint32_t t = 0; t < skin->triangles.count; t++)
        if (triangles[t].facet == NO_INDEX)
            triangles[t].facet = t;

    return SCREE_OK;
}
