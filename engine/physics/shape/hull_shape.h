/* Convex polyhedra, with the triangles of each plane merged into one face. */

#ifndef PHYSICS_SHAPE_HULL_SHAPE_H
#define PHYSICS_SHAPE_HULL_SHAPE_H

#include "mesh/convex/hull.h"
#include "physics/math/blocks.h"
#include "physics/shape/shape.h"

/* A convex polygon. No point of the hull has a product with the normal above the offset, but for rounding. */
typedef struct hull_face {
    vec3f normal;
    float offset;
    uint32_t first, count; /* of the hull's `corners`, counter-clockwise from outside */
} hull_face;

typedef struct hull_shape {
    shape base;
    uint32_t point_count, face_count;
    const vec3f *points;
    const point_block *point_blocks; /* the same points */
    const hull_face *faces;
    const plane_block *plane_blocks; /* the faces' planes */
    const uint8_t *corners;          /* indices of points */
} hull_shape;

static inline const hull_shape *as_hull(const shape *hull)
{
    return (const hull_shape *)hull;
}

/* Of finite points and outward triangles that are a hull already, however thin. It reads neither volume.
   NULL only for want of memory. Leaves `scratch` as it was. */
shape *hull_shape_create(heap *memory, const convex_hull *hull, arena *scratch);

#endif
