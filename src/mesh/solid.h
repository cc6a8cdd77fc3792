/* The inside of a solid. */

#ifndef MESH_SOLID_H
#define MESH_SOLID_H

#include "core/context.h"
#include "mesh/surface.h"

#include <scree/solid.h>

typedef struct solid_edge {
    uint32_t from, to; /* points, in ascending order */
} solid_edge;

struct scree_solid {
    shared_count references;
    scree_context *context;
    arena storage; /* holds all the arrays */

    /* Closed: along each edge as many triangles run one way as the other. Neighbours in space are near each
       other in its lists. Every triangle has a facet, which is the index of one triangle of that facet. */
    surface skin;
    double tolerance; /* its float_tolerance */

    uint32_t *corners; /* three points for each triangle */
    uint32_t *sides;   /* three edges for each triangle; side i leaves corner i */
    solid_edge *edges;
    uint32_t edge_count;
    bool *shares_facet; /* for each triangle: whether its facet has others */

    scree_collider *collider; /* the decomposition, from the skin's origin; NULL until there is one */
    scree_solid_info info;
};

/* Copies a closed surface that has normals, and works out all the rest but the record of repairs, which is
   zero. Tags are kept and facets found anew. Reports SCREE_BAD_DATA, as a bare status, if it is not closed.
 */
scree_status solid_from_surface(scree_context *context, const surface *skin, arena *scratch,
                                scree_solid **solid);

/* The same, with a copy of `hulls` for its decomposition unless that is NULL. */
scree_status solid_with_hulls(scree_context *context, const surface *skin, const scree_collider *hulls,
                              arena *scratch, scree_solid **solid);

static inline scree_solid *solid_retain(scree_solid *solid)
{
    shared_add(&solid->references, 1);
    return solid;
}

#endif
