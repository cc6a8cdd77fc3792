/* Making a closed surface of some of the ground, and a solid or a piece of that. */

#ifndef TERRAIN_EDIT_BODY_H
#define TERRAIN_EDIT_BODY_H

#include "mesh/solid.h"
#include "terrain/edit/boxes.h"
#include "terrain/store/ground.h"

/* Turns to air those of a block's samples that are no part of the body. */
typedef scree_status sample_filter(const void *user, sample_block *block, arena *scratch);

/* The filter must leave no solid sample outside the box. Gives no triangle if it leaves none at all, and
   reports too many as a bare SCREE_OUT_OF_RANGE. */
scree_status skin_of_ground(const ground *source, cell_box box, sample_filter *filter, const void *user,
                            arena *scratch, surface *skin);

/* Both have hulls. */
scree_status solid_of_ground(scree_context *context, const surface *skin, double cell_size, arena *scratch,
                             scree_solid **solid);
scree_status piece_of_ground(const surface *skin, double cell_size, arena *scratch, scree_piece **piece);

#endif
