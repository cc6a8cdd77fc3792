/* Surfaces: meshes that know which of their vertices are one point. They live in an arena while a solid or a
   piece is being made. */

#ifndef MESH_SURFACE_H
#define MESH_SURFACE_H

#include "core/arena.h"
#include "core/vector.h"

#include <scree/mesh.h>

/* A point as some of the triangles around it see it. A seam of UVs or normals gives it several wedges. */
typedef struct wedge {
    uint32_t point;
    vec3f normal;
    float uv[2];
    uint8_t color[4];
} wedge;

typedef struct surface_triangle {
    uint32_t wedges[3];

    /* Triangles that share a facet lie in one plane, and their attributes vary linearly across all of them,
       so any other triangles over the same area would do. NO_INDEX keeps a triangle as it is. */
    uint32_t facet;

    uint32_t tag; /* the maker's own; its parts inherit it, and it divides a facet */
    uint16_t material;
} surface_triangle;

typedef struct surface {
    vec3 origin;
    bool has_colors;
    LIST_OF(vec3f) points;
    LIST_OF(wedge) wedges;
    LIST_OF(surface_triangle) triangles;
} surface;

static inline uint32_t corner_point(const surface *skin, const surface_triangle *triangle, int corner)
{
    return skin->wedges.items[triangle->wedges[corner]].point;
}

static inline vec3 corner_position(const surface *skin, const surface_triangle *triangle, int corner)
{
    return widen(skin->points.items[corner_point(skin, triangle, corner)]);
}

/* Whether two corners are one point. */
static inline bool is_collapsed(const surface *skin, const surface_triangle *triangle)
{
    uint32_t a = corner_point(skin, triangle, 0), b = corner_point(skin, triangle, 1),
             c = corner_point(skin, triangle, 2);
    return a == b || b == c || c == a;
}

static inline vec3 triangle_area_vector(const surface *skin, const surface_triangle *triangle)
{
    return area_vector(corner_position(skin, triangle, 0), corner_position(skin, triangle, 1),
                       corner_position(skin, triangle, 2));
}

/* The attributes at a + u (b - a) + v (c - a), for the given point. */
wedge blend_wedges(const wedge *a, const wedge *b, const wedge *c, double u, double v, uint32_t point);

/* Around the points, without the origin. */
scree_box surface_bounds(const surface *skin);

/* Lengths below this are lost in rounding to float, anywhere within the bounds. */
static inline double float_tolerance(scree_box bounds)
{
    return 0x1p-22 * greater(largest_magnitude(bounds.min), largest_magnitude(bounds.max));
}

/* Makes one point of the vertices at each position, and one wedge of those that are equal in all else too.
   Leaves out triangles that have a point twice. Facets and tags are NO_INDEX; missing normals are zero. */
scree_status surface_from_mesh(const scree_mesh *mesh, arena *scratch, surface *skin);

/* A vertex for each wedge, so drop unused ones first. Returns NULL on failure. */
scree_mesh *surface_to_mesh(const surface *skin, heap *memory);

/* Drops the points and wedges that no triangle uses, and numbers the rest in order of first use. */
scree_status surface_compact(surface *skin, arena *scratch);

/* Takes out of a closed surface what cutting has left in it, and leaves it closed and compact:
   - the ends of an edge in a facet become one point, the earlier, if they are closer than `tolerance`;
   - points inside a facet, or on a straight border between two, go, and the facet is triangulated anew. */
scree_status surface_tidy(surface *skin, double tolerance, arena *scratch);

#endif
