/* Hulls of few corners that leave no point out. */

#ifndef MESH_CONVEX_WRAP_H
#define MESH_CONVEX_WRAP_H

#include "mesh/convex/hull.h"

/* Covers at least one point with a hull that exceeds their true one by `excess`, a share of its volume, or by
   as little as MOST_HULL_POINTS allow. It is the true one where that is as simple. */
scree_status wrap_points(const vec3f *points, uint32_t count, double excess, arena *scratch,
                         convex_hull *hull);

#endif
