/* Short ways to break a shape. Each fails the running test on an error. */

#ifndef SUPPORT_FRACTURE_BREAKING_H
#define SUPPORT_FRACTURE_BREAKING_H

#include "support/fracture/pieces.h"
#include "support/fracture/shapes.h"
#include "support/test.h"

/* The kinds of pattern that come from a count and a seed. */
enum {
    SEEDED_KIND_COUNT = SCREE_PATTERN_BRICKS + 1
};

/* A fracture that has passed the check of pieces. */
typedef struct breakage {
    scree_fracture *fracture;
    scree_piece *const *pieces;
    uint32_t count, cell_count;
    uint32_t inside_material;
    piece_tally tally;
} breakage;

/* Each in a context of its own. */
scree_solid *new_solid(test_shape shape);
scree_solid *new_solid_on_threads(test_shape shape, uint32_t threads);
scree_solid *new_solid_from_piece(const scree_piece *piece);
scree_pattern *new_pattern(scree_pattern_desc cells);

test_shape shape_cube(double side); /* from (0, 0, 0) */

scree_pattern_desc sites_pattern(const vec3 *sites, size_t count);
scree_pattern_desc planes_pattern(const scree_plane *planes, size_t count);

/* The middles of the boxes of a grid from (0, 0, 0), with X running fastest. They last until the next call.
 */
scree_pattern_desc grid_pattern(uint32_t across, uint32_t high, uint32_t deep, double spacing);

/* These two check nothing. */
scree_fracture *new_fracture(scree_solid *solid, scree_pattern_desc cells, const scree_fracture_desc *hit);
uint64_t hash_and_destroy(scree_fracture *fracture);

/* `hit` may be NULL. An inside material of 0 becomes the first that the solid does not have.
   A seeded pattern that has no bounds is fitted to the solid. */
breakage break_solid(scree_solid *solid, scree_pattern_desc cells, const scree_fracture_desc *hit);
breakage break_shape(test_shape shape, scree_pattern_desc cells, const scree_fracture_desc *hit);

/* Destroys the fracture, and returns its tally. */
piece_tally finish_breakage(breakage broken);

mesh_survey survey_piece(const scree_piece *piece);

/* In world space. */
scree_box bounds_of_piece(const scree_piece *piece);
vec3 world_corner(const scree_mesh_data *mesh, uint32_t triangle, uint32_t corner);

/* There must be one. */
uint32_t index_of_piece_at(const breakage *broken, vec3 point);

#define assert_same_place(actual, expected, tolerance) \
    assert_near(length_of(minus(actual, expected)), 0, tolerance)

#endif
