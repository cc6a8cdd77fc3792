/* The triangles of meshes, gathered with their boxes on their way into a tree. */

#ifndef PHYSICS_SHAPE_TRIANGLE_SOUP_H
#define PHYSICS_SHAPE_TRIANGLE_SOUP_H

#include "physics/shape/mesh_shape.h"

typedef struct triangle_soup {
    flat_triangle *triangles; /* those with an area */
    aabb *boxes;
    uint32_t *numbers;
    uint32_t count, seen;
    uint64_t edge_sum; /* 0 if it is closed. Those of soups add up */
} triangle_soup;

scree_status soup_begin(triangle_soup *soup, uint32_t capacity, arena *scratch);

/* Adds `count` of a mesh's triangles, from the `first`. */
scree_status soup_add(triangle_soup *soup, const mesh_source *source, uint32_t first, uint32_t count,
                      arena *scratch);

#endif
