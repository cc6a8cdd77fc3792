/* Rough convex hulls of a body, quick enough to make during play. */

#ifndef TERRAIN_EDIT_HULLS_H
#define TERRAIN_EDIT_HULLS_H

#include "mesh/collider.h"
#include "mesh/convex/lump.h"

/* They cover the body, and come from the arena's heap. A hollow of a few cells is not worth a hull. */
scree_status cover_with_hulls(const lump *body, vec3 origin, double cell_size, arena *scratch,
                              scree_collider **collider);

#endif
