/* A surface that is being simplified. */

#ifndef IO_OPTIMIZE_SURFACE_H
#define IO_OPTIMIZE_SURFACE_H

#include "core/arena.h"
#include "core/error.h"
#include "core/vector.h"

/* A point is a distinct position. Several vertices share one where attributes or materials part. */
typedef struct indexed_surface {
    const vec3f *points;
    const uint32_t *point_of; /* for each vertex */
    uint32_t point_count, vertex_count;
    uint32_t *indices; /* of vertices */
    uint32_t triangle_count;
} indexed_surface;

#endif
