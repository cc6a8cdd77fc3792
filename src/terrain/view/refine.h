/* Bringing the octree closer to what its viewers want. */

#ifndef TERRAIN_VIEW_REFINE_H
#define TERRAIN_VIEW_REFINE_H

#include "terrain/store/ground.h"
#include "terrain/view/viewers.h"

/* Stops once about `budget` leaves wait for meshing, unless that is 0. `is_settled` says that it did not have
   to. After every step, even a failed one, no shown leaf touches a refined node of a finer level than its
   own. */
scree_status refine_for_viewers(octree *tree, const ground *source, const onlookers *watching,
                                uint32_t budget, arena *scratch, bool *is_settled);

#endif
