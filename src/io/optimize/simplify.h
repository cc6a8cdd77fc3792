/* Simplifies a surface without harm to its topology. */

#ifndef IO_OPTIMIZE_SIMPLIFY_H
#define IO_OPTIMIZE_SIMPLIFY_H

#include "core/arena.h"
#include "core/vector.h"

/* A point is a distinct position. Several vertices share one where attributes or materials part. */
typedef struct indexed_surface {
    const vec3f *points;
    const uint32_t *point_of; /* for each vertex */
    uint32_t point_count, vertex_count;
    uint32_t *indices; /* of vertices */
    uint32_t triangle_count;
} indexed_surface;

/* Changes only the triangles. `max_error` may be infinite. */
scree_status simplify_surface(indexed_surface *surface, uint32_t target_count, double max_error,
                              arena *scratch);

#endif
