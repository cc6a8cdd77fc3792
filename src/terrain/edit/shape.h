/* An edit's shape, as the depth of each sample in it: the true distance to its surface, below zero outside.
 */

#ifndef TERRAIN_EDIT_SHAPE_H
#define TERRAIN_EDIT_SHAPE_H

#include "core/vector.h"
#include "terrain/edit/boxes.h"
#include "terrain/store/ground.h"

/* In cells from a sample near it, so it is as exact far out as at the origin. */
typedef struct sample_shape {
    int32_t kind;
    bool is_inverted; /* it is all that lies outside */
    int32_t origin[3];
    vec3 from, to; /* a box's least and greatest corner, or the ends of a capsule's line */
    double radius;
} sample_shape;

/* Around the shape of an edit, in world units. */
scree_box bounds_of_edit(const scree_edit *edit);

/* The samples within `margin` cells of a box, as far as they lie within `limits`. There may be none. */
cell_box samples_near_box(const ground *source, const scree_box *box, double margin, cell_box limits);

sample_shape sample_shape_of(const ground *source, const scree_edit *edit, const int32_t origin[3]);

/* In cells. All the box's samples have depths between these two. */
void find_depth_range(const sample_shape *shape, const cell_box *box, double *least, double *greatest);

/* Of `count` samples along X, in a sample's units. `depths` is padded as a block's row is. One that lies on
   the surface is inside the shape as it was given, so a box between samples is exact. The complement of a
   depth is the value of a solid of that shape.
 */
void find_row_depths(const sample_shape *shape, const int32_t first[3], int32_t count, int16_t *depths);

#endif
