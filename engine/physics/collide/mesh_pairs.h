/* Meshes against meshes, in three rounds: each pair of shapes gathers its near triangles, one batch tells
   which of them all meet, and each pair makes its contacts. */

#ifndef PHYSICS_COLLIDE_MESH_PAIRS_H
#define PHYSICS_COLLIDE_MESH_PAIRS_H

#include "physics/collide/clusters.h"
#include "physics/collide/triangle_pairs.h"

/* Two triangles that face each other, in A's space. */
typedef struct near_triangles {
    flat_triangle a, b;

    /* How high the other mesh lies over each one's plane, as far as it is near that triangle. */
    float clearance_of_a, clearance_of_b;
} near_triangles;

/* As collide_mesh_pairs, with any filter. The contacts do not depend on which. */
scree_status collide_mesh_pairs_with(const shape_pair *pairs, uint32_t count, pool *workers,
                                     triangle_filter filter, arena *scratch, manifold_list *manifolds);

/* `verdict` is the filter's. `graze` is as graze_depth gives it. */
void collide_triangles(const near_triangles *pair, uint32_t verdict, double graze, double margin,
                       cluster_set *found);

#endif
