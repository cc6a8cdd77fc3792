/* The shortest way out of an overlap, by the expanding polytope algorithm (van den Bergen 2001). */

#ifndef PHYSICS_CONVEX_EXPANSION_H
#define PHYSICS_CONVEX_EXPANSION_H

#include "physics/convex/simplex.h"

/* Turns a tetrahedron that holds the origin into a triangle in the nearest face of the difference, with its
   normal and height. The origin may lie under another part of that face. Round hulls that overlap nearly
   centre on centre can exhaust it, and then it gives the best direction that it has tried. */
void expand_to_nearest_face(simplex *inside, const core_pair *pair);

#endif
