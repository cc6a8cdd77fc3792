/* The winding number counts a ray's crossings along +X. Seen along the ray, corners are rounded to a lattice
   and the ray is nudged off every edge, so that neighbouring triangles always agree on which of them it hits.
 */

#include "mesh/winding.h"

#include "core/error.h"
#include "core/spatial/aabb_tree.h"
#include "core/wide.h"

#define LATTICE_STEPS 0x1p60 /* across the surface, so that differences fit 64 bits */

struct surface_index {
    surface skin;
    aabb_tree tree;
    double scale; /* from lengths to steps of the lattice */
};

/* Across the ray, and from it. */
typedef struct lattice_point {
    int64_t y, z;
} lattice_point;

scree_status surface_index_create(const surface *skin, arena *memory, const surface_index **index)
{
    surface_index *made = ARENA_ARRAY(memory, surface_index, 1);
    aabb *boxes = ARENA_ARRAY(memory, aabb, skin->triangles.count);
    TRY_MEMORY(made);
    TRY_MEMORY(boxes);

    for (uint32_t t = 0; t < skin->triangles.count; t++) {
        const surface_triangle *triangle = &skin->triangles.items[t];

        boxes[t] = aabb_of_triangle(corner_position(skin, triangle, 0), corner_position(skin, triangle, 1),
                                    corner_position(skin, triangle, 2));
    }

    double size = greater(largest_magnitude(box_size(surface_bounds(skin))), 0x1p-200);

    *made = (surface_index){.skin = *skin, .scale = LATTICE_STEPS / size};
    *index = made;
    return aabb_tree_build(boxes, skin->triangles.count, memory, &made->tree);
}

/* 1 if the ray passes left of the edge, and -1 if right. 0 only if the edge is seen end on. */
static int side_of_edge(lattice_point from, lattice_point to)
{
    int side = wide_compare_products(from.y, to.z, from.z, to.y);

    if (side != 0)
        return side;

    if (from.z != to.z)
        return from.z > to.z ? 1 : -1;

    return (to.y > from.y) - (to.y < from.y);
}

/* 1 if the ray leaves through the triangle, -1 if it enters, and 0 if it misses. */
static int32_t ray_crossing(const surface_index *index, const surface_triangle *triangle, vec3 point)
{
    vec3 corners[3];
    lattice_point seen[3];

    for (int i = 0; i < 3; i++) {
        corners[i] = minus(corner_position(&index->skin, triangle, i), point);
        seen[i] =
            (lattice_point){(int64_t)(corners[i].y * index->scale), (int64_t)(corners[i].z * index->scale)};
    }

    int side = side_of_edge(seen[0], seen[1]);

    if (side != side_of_edge(seen[1], seen[2]) || side != side_of_edge(seen[2], seen[0]))
        return 0;

    if (corners[0].x > 0 && corners[1].x > 0 && corners[2].x > 0)
        return side;

    return side * dot(triangle_area_vector(&index->skin, triangle), corners[0]) > 0 ? side : 0;
}

int32_t surface_weighted_winding(const surface_index *index, vec3 point, const int8_t *weights)
{
    aabb ray = aabb_of_segment(point, point, 1 / index->scale);
    aabb_search search;
    int32_t winding = 0;

    ray.max[0] = INFINITY;
    aabb_search_begin(&search, &index->tree, ray);

    for (uint32_t t; aabb_search_next(&search, &t);) {
        const surface_triangle *triangle = &index->skin.triangles.items[t];

        winding += ray_crossing(index, triangle, point) * (weights ? weights[t] : 1);
    }

    return winding;
}

int32_t surface_winding(const surface_index *index, vec3 point)
{
    return surface_weighted_winding(index, point, NULL);
}

/* From the origin. */
static double squared_distance_to_segment(vec3 from, vec3 to)
{
    vec3 along = minus(to, from);
    double reach = -dot(from, along), whole = dot(along, along);
    vec3 nearest = reach > 0 ? mix(from, to, lesser(reach / whole, 1)) : from;

    return dot(nearest, nearest);
}

static double squared_distance_to_triangle(vec3 a, vec3 b, vec3 c)
{
    vec3 normal = area_vector(a, b, c);

    if (dot(cross(a, b), normal) > 0 && dot(cross(b, c), normal) > 0 && dot(cross(c, a), normal) > 0)
        return dot(a, normal) * dot(a, normal) / dot(normal, normal);

    return lesser(squared_distance_to_segment(a, b),
                  lesser(squared_distance_to_segment(b, c), squared_distance_to_segment(c, a)));
}

double surface_distance(const surface_index *index, vec3 point, double limit)
{
    const surface *skin = &index->skin;
    aabb_search search;

    /* A finite box has a centre, so the search can begin near the point. */
    if (index->tree.count > 0) {
        vec3 any_corner = corner_position(skin, &skin->triangles.items[0], 0);

        limit = lesser(limit, length_of(minus(any_corner, point)));
    }

    aabb_search_begin(&search, &index->tree, aabb_of_segment(point, point, limit));

    for (uint32_t t; aabb_search_next(&search, &t);) {
        const surface_triangle *triangle = &skin->triangles.items[t];
        double squared = squared_distance_to_triangle(minus(corner_position(skin, triangle, 0), point),
                                                      minus(corner_position(skin, triangle, 1), point),
                                                      minus(corner_position(skin, triangle, 2), point));

        if (squared < limit * limit) {
            limit = sqrt(squared);
            search.box = aabb_of_segment(point, point, limit);
        }
    }

    return limit;
}
