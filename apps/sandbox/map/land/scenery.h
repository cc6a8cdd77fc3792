/* What stands and grows in the built-in level. */

#ifndef SANDBOX_MAP_LAND_SCENERY_H
#define SANDBOX_MAP_LAND_SCENERY_H

#include "sandbox/map/land/sketch.h"

/* These find the ground below a point in the air, or the roof above it. */
void add_tree(sketch *pen, scree_vec2 above, double height);
void add_crystals(sketch *pen, scree_vec2 above, double height);
void add_stalactite(sketch *pen, scree_vec2 below);

/* Tufts, on the turf that is the first thing below a height. */
void grow_grass(sketch *pen, double left, double right, double height);

void add_bridge(sketch *pen, scree_vec2 from, scree_vec2 to);

/* A broken arcade and a tower, from the left end of their foundation. */
void add_ruin(sketch *pen, scree_vec2 at);

#endif
