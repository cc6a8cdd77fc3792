/* Simplifies a surface without harm to its topology. */

#ifndef IO_OPTIMIZE_SIMPLIFY_H
#define IO_OPTIMIZE_SIMPLIFY_H

#include "io/optimize/surface.h"

/* Changes only the triangles. `max_error` may be infinite. */
scree_status simplify_surface(indexed_surface *surface, uint32_t target_count, double max_error,
                              arena *scratch);

#endif
