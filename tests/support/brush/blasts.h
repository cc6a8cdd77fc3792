/* Edits of levels, and checks of what they leave. Each fails the running test on any error. */

#ifndef SUPPORT_BRUSH_BLASTS_H
#define SUPPORT_BRUSH_BLASTS_H

#include "support/brush/levels.h"

scree_edit sphere_edit(int32_t op, double x, double y, double z, double radius);
scree_edit box_edit(int32_t op, double x0, double y0, double z0, double x1, double y1, double z1);
scree_edit capsule_edit(int32_t op, vec3 from, vec3 to, double radius);

/* Any shape, at a point of the box and up to about `size` across. Half of them subtract, and the others add,
   paint or invert, with materials below 3. Boxes have whole corners, so that many faces are coplanar. */
scree_edit random_blast(random_stream *random, scree_box within, double size);

vec3 random_point_in(random_stream *random, scree_box box);

/* What was added, less what was removed or came loose. */
double volume_gained(const scree_edit_result *result);

/* Zero if the result does not list the material. */
scree_amount amount_of(const scree_edit_result *result, uint32_t material);

/* Checks every hull of every chunk, and sums their volumes. */
double volume_of_colliders(scree_world *level);

/* It is closed, has normals that face outward, and has the mass of its mesh, which its hulls fill. */
mesh_survey assert_loose_piece_is_sound(const scree_piece *piece);

#endif
