/* Which of a fine mesh's triangles are near a large hull. */

#ifndef PHYSICS_COLLIDE_HULL_CULLING_H
#define PHYSICS_COLLIDE_HULL_CULLING_H

#include "physics/collide/tree_pairs.h"

enum {
    CROWD_OF_TRIANGLES = 96 /* in a hull's box, from which its faces are worth testing */
};

/* A place_pair_search for a mesh and a hull, in either order. It leaves out each triangle that lies beyond
   the margin of one of the hull's faces all along the path, so it suits short paths. */
float visit_triangles_near_hull(const tree_query *query, place_pair_visitor *visit, void *user);

#endif
