/* More contacts for a hull that is thin or tiny. */

#ifndef PHYSICS_COLLIDE_FLAKES_H
#define PHYSICS_COLLIDE_FLAKES_H

#include "physics/collide/lifting.h"

bool is_flake(const shape *convex);

/* Adds the corners of B, a flake, that may land on A beside their patch. `frame` takes A's space into that of
   `found`. */
void add_flake_corners(const shape_pair *pair, const manifold *patch, const pose *frame, cluster_set *found);

/* If the flake's centre has slipped just beneath these triangles, lifts it out and returns true. */
bool lift_buried_flake(const mesh_shape *mesh, const aabb_pair *places, uint32_t count,
                       const posed_convex *flake, double margin, cluster_set *found);

#endif
