/* The triangles around each point of a surface, and whether they are sound there. */

#ifndef IO_OPTIMIZE_FANS_H
#define IO_OPTIMIZE_FANS_H

#include "io/optimize/surface.h"

/* Sets a flag for each point where the surface is no manifold, has a flat or folded triangle, or might share
   a new edge with the chunk beside it. */
scree_status find_faulty_points(const indexed_surface *surface, bool *is_faulty, arena *scratch);

#endif
