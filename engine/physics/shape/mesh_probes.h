/* The triangles of a mesh shape, and what points and rays find among them. */

#ifndef PHYSICS_SHAPE_MESH_PROBES_H
#define PHYSICS_SHAPE_MESH_PROBES_H

#include "physics/shape/shape_tree.h"

/* Counter-clockwise from the front. */
typedef struct flat_triangle {
    vec3f corners[3];
} flat_triangle;

typedef struct mesh_shape {
    shape base;
    shape_tree tree;
    const struct run_record *runs; /* if it was made of runs */
    uint32_t run_count;
    flat_triangle triangles[]; /* by place; each has an area */
} mesh_shape;

static inline const mesh_shape *as_mesh(const shape *mesh)
{
    return (const mesh_shape *)mesh;
}

static inline vec3 flat_triangle_area(const flat_triangle *triangle)
{
    return area_vector(widen(triangle->corners[0]), widen(triangle->corners[1]), widen(triangle->corners[2]));
}

/* The first triangle that a ray meets from the front or from the back, or NO_INDEX. None slips through an
   edge that two share. */
uint32_t mesh_first_crossing(const mesh_shape *mesh, vec3f from, vec3f path, bool from_behind, float *share);

/* Whether a point lies inside a closed mesh. One on the surface may get either answer. */
bool mesh_encloses(const mesh_shape *mesh, vec3f point);

/* A large ball in a closed mesh, near its centre of mass. */
ball mesh_inner_ball(const mesh_shape *mesh);

vec3 nearest_on_segment(vec3 from, vec3 to, vec3 point);

/* The polygon is convex, and counter-clockwise about `area`, which may have any length. */
vec3 nearest_on_polygon(const vec3 *corners, uint32_t count, vec3 area, vec3 point);

#endif
