/* Closed shapes to break, as lists of separate triangles that a test may change before it makes a mesh. */

#ifndef SUPPORT_FRACTURE_SHAPES_H
#define SUPPORT_FRACTURE_SHAPES_H

#include "core/vector.h"

#include <scree/scree.h>

typedef struct shape_corner {
    vec3f position, normal;
    float uv[2];
    uint8_t color[4];
} shape_corner;

/* Zeroed is empty. */
typedef struct test_shape {
    vec3 origin;
    bool has_colors;
    uint32_t triangle_count, capacity;
    shape_corner *corners; /* three for each triangle */
    uint16_t *materials;
} test_shape;

/* Flat faces have their own normals, and UVs that are the two other coordinates in cyclic order. */
test_shape shape_box(vec3 min, vec3 max);
test_shape shape_divided_box(vec3 min, vec3 max, uint32_t divisions);

/* Unit cubes from (0, 0, 0), wherever `cells` has a '#'. X runs fastest, then Y. */
test_shape shape_of_cubes(int size_x, int size_y, int size_z, const char *cells);

/* 2 by 2 by 1, without the cube at (1, 1). The volume is 3. */
test_shape shape_l(void);

/* 4 by 2 * rungs + 1 by 1: rails at x = 0 and x = 3, and a rung 2 long at each odd y. */
test_shape shape_ladder(int rungs);

/* 5 by 3 by 1, without the cubes at (1, 1) and (3, 1). The volume is 13. */
test_shape shape_plate_with_two_holes(void);

/* Smooth, around the Y axis, with a seam of UVs. If the counts of steps are multiples of four, rings of edges
   lie exactly in the planes x = 0, y = 0 and z = 0. */
test_shape shape_sphere(double radius, uint32_t steps);
test_shape shape_hollow_ball(double radius, double cavity_radius, uint32_t steps);
test_shape shape_torus(double radius, double tube_radius, uint32_t steps, uint32_t tube_steps);

void shape_add_triangle(test_shape *shape, shape_corner a, shape_corner b, shape_corner c, uint16_t material);

/* Uses `other` up. */
void shape_append(test_shape *shape, test_shape other);

/* Scales the positions, and then adds `offset` to them. */
test_shape shape_moved(test_shape shape, double scale, vec3 offset);

/* Turns about an axis through (0, 0, 0). */
test_shape shape_turned(test_shape shape, vec3 axis, double angle);
test_shape shape_inside_out(test_shape shape);

/* These use the shape up, and fail the test on an error. */
scree_mesh *mesh_of_shape(scree_context *context, test_shape shape);
scree_solid *solid_of_shape(scree_context *context, test_shape shape);

void shape_destroy(test_shape *shape);

#endif
