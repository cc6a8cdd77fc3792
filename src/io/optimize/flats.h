/* Triangles without area, which collapses leave wherever points lie in rows. */

#ifndef IO_OPTIMIZE_FLATS_H
#define IO_OPTIMIZE_FLATS_H

#include "io/optimize/surface.h"

/* Removes those that it can without changing the shape, or a triangle at a kept point. For small surfaces. */
void flip_flat_triangles(indexed_surface *surface, const bool *is_kept);

#endif
