/* Making solids of faulty shapes, and checking what comes of them. */

#ifndef SUPPORT_FRACTURE_REPAIRS_H
#define SUPPORT_FRACTURE_REPAIRS_H

#include "support/fracture/pieces.h"
#include "support/fracture/shapes.h"
#include "support/test.h"

typedef struct repaired {
    scree_solid_info info;
    scree_mesh *mesh;
    mesh_survey survey;
} repaired;

/* The solid must be closed, with unit normals, and have winding number 0 or 1 at sampled points.
   `desc` may be NULL. Release the result's mesh. */
repaired repair_mesh(const scree_mesh *mesh, const scree_solid_desc *desc);

/* These use the shape up. */
scree_mesh *new_mesh(test_shape shape);
repaired repair_shape(test_shape shape, const scree_solid_desc *desc);
scree_solid_info info_of_repair(test_shape shape, const scree_solid_desc *desc);

/* Of points drawn in the solid's bounds, the share where the input's generalised winding number agrees. */
double winding_agreement(const scree_mesh *input, const repaired *result, uint32_t samples);

/* Moves the last triangle into its place. */
void shape_remove_triangle(test_shape *shape, uint32_t triangle);
void shape_flip_triangle(test_shape *shape, uint32_t triangle);

/* Without the triangles whose normals are within 45 degrees of a unit vector. */
test_shape shape_opened(test_shape shape, vec3 facing);

#endif
