/* Finding the triangles of a mesh that cut each other. */

#ifndef MESH_REPAIR_CROSSINGS_H
#define MESH_REPAIR_CROSSINGS_H

#include "core/spatial/aabb_tree.h"
#include "mesh/repair/lattice.h"

/* The segment that two triangles have in common. Seen from the front of the first, it has the front of the
   second on its left. Seen from the front of the second, it runs the other way. */
typedef struct crossing {
    uint32_t triangles[2];

    /* At its start and its end: the side of one that pierces the other, or NO_INDEX at a shared corner.
       They mean nothing if the lattice is degenerate. */
    uint32_t sides[2];
} crossing;

typedef struct crossing_set {
    aabb_tree tree; /* of all the triangles */
    uint64_t count;
    bool counts_only;
    const uint32_t *weights; /* for each triangle, how many it stands for in the count; may be NULL */
    LIST_OF(crossing) list;
} crossing_set;

/* Triangles that only touch, or lie in one plane, do not count. Start `found` as zero but for `counts_only`
 * and `weights`. */
scree_status find_crossings(lattice *mesh, arena *scratch, crossing_set *found);

#endif
