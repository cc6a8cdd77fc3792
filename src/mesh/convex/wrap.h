/* Hulls of few corners that leave no point out. */

#ifndef MESH_CONVEX_WRAP_H
#define MESH_CONVEX_WRAP_H

#include "mesh/convex/hull.h"

enum {
    FINE_GUIDE_POINTS = 128
};

/* Covers at least one point with a hull that exceeds their true one by `excess`, a share of its volume, or by
   as little as MOST_HULL_POINTS allow. It is the true one where that is as simple. Its faces are chosen from
   those of a hull of `guide_points`; fewer are quicker, but cannot come as close. */
scree_status wrap_points(const vec3f *points, uint32_t count, double excess, uint32_t guide_points,
                         arena *scratch, convex_hull *hull);

#endif
