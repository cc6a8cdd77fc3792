/* The broad phase's peer: an octree whose nodes hold the bodies, which know their nodes and climb from them
   as they move. It has the calls of broad_phase.h. */

#ifndef BENCH_PHYSICS_OCTREE_H
#define BENCH_PHYSICS_OCTREE_H

#include "physics/broad/broad_phase.h"

#define OCTREE_NAME "a loose octree"

typedef struct loose_octree loose_octree;

/* For the bodies below `count`. Those that leave `space` stay in the root. */
loose_octree *loose_octree_create(uint32_t count, aabb space);
void loose_octree_destroy(loose_octree *tree);

void loose_octree_set(loose_octree *tree, uint32_t body, aabb box);
void loose_octree_search(const loose_octree *tree, aabb box, broad_visitor *visit, void *user);

#endif
