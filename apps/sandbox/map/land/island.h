/* The built-in level: an island of hills and caves, with a ruin on it and smaller islands in the air. */

#ifndef SANDBOX_MAP_LAND_ISLAND_H
#define SANDBOX_MAP_LAND_ISLAND_H

#include "sandbox/map/land/sketch.h"

#define ISLAND_VIEW ((scree_box){{-80, -70, 0}, {2480, 1370, 0}})
#define SEA_LEVEL 70.0

/* Returns NULL on failure. `error` must not be NULL. */
scree_world *island_create(scree_context *context, scree_error *error);

/* The outline of the main island, before its caves. */
void island_get_coast(sketch_ring *coast);

#endif
