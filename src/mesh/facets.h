/* Finding the facets of a closed surface. */

#ifndef MESH_FACETS_H
#define MESH_FACETS_H

#include "mesh/surface.h"

/* Sets each triangle's facet to the index of the largest triangle in it. `neighbors` holds, for each side of
   each triangle, the triangle across it or NO_INDEX. Points may be `tolerance` off a facet's plane. */
scree_status find_facets(surface *skin, const uint32_t *neighbors, double tolerance, arena *scratch);

#endif
