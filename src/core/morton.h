/* Ordering points along Morton's curve, so that neighbours in space tend to be neighbours in memory. */

#ifndef CORE_MORTON_H
#define CORE_MORTON_H

#include "core/arena.h"
#include "core/vector.h"

/* The indices of the points in that order, 1,024 steps to the longest side of `bounds`, which holds them all.
   Points in one step keep their order. */
scree_status morton_order(const vec3 *points, uint32_t count, scree_box bounds, arena *scratch,
                          uint32_t **order);

#endif
