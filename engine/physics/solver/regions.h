/* Dividing bodies into the solver's regions. How many there are depends on the bodies alone, not on threads.
 */

#ifndef PHYSICS_SOLVER_REGIONS_H
#define PHYSICS_SOLVER_REGIONS_H

#include "physics/solver/problem.h"

typedef struct region_item {
    vec3f at;
    uint32_t name;
} region_item;

/* Reorders the items region by region, and keeps their order within each. */
scree_status split_into_regions(region_item *items, uint32_t count, arena *scratch,
                                uint32_t starts[MOST_REGIONS + 1], uint32_t *region_count);

#endif
