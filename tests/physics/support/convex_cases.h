/* Seeded convex shapes and poses, and their distances by brute force in doubles. */

#ifndef PHYSICS_SUPPORT_CONVEX_CASES_H
#define PHYSICS_SUPPORT_CONVEX_CASES_H

#include "core/random.h"
#include "physics/convex/separation.h"
#include "support/test.h"

typedef enum convex_form {
    FORM_SPHERE,
    FORM_CAPSULE,
    FORM_BOX,
    FORM_ROCK,
    FORM_SLIVER, /* a millimetre thick, and slanted in its own space */
    FORM_PRISM,  /* with caps of 12 corners, and away from its origin */
    FORM_COUNT,
} convex_form;

/* Set up and tear down one context for all of a program's tests. */
extern scree_context *case_context;
int open_case_context(void **state);
int close_case_context(void **state);

#define RUN_CONVEX_TESTS(tests) \
    test_exit_status(cmocka_run_group_tests(tests, open_case_context, close_case_context))

/* About a metre wide. */
shape *case_shape(convex_form form, random_stream *stream);

/* With its corners on a sphere. */
shape *case_round_hull(uint32_t count, double radius, random_stream *stream);

vec3f case_vector(random_stream *stream, double half_side);
quaternion case_rotation(random_stream *stream);

/* With the centres up to `spread` apart along each axis. Every third is square to the axes and on a grid, so
   that faces and edges are parallel and centres may coincide; every third is nearly so. */
pose case_pose(const shape *a, const shape *b, double spread, random_stream *stream);

/* How far B lies beyond A along a unit vector. */
double brute_gap_along(const shape *a, const shape *b, const pose *b_in_a, vec3 direction);

/* The greatest such gap, of all directions that two features can give. Below zero where they overlap. */
double brute_distance(const shape *a, const shape *b, const pose *b_in_a);
double brute_distance_to_point(const shape *a, vec3f point);

#endif
