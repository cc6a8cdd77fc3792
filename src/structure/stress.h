/* How hard a structure's own weight works each of its bonds. */

#ifndef STRUCTURE_STRESS_H
#define STRUCTURE_STRESS_H

#include "structure/spring.h"

/* Every standing part of the graph must have a path to a fixed one. */
typedef struct load_case {
    const support_graph *graph;
    vec3 weight; /* of a unit of volume */
    stress_limits limits;
} load_case;

/* Both give each bond's stress as a share of what it can bear, and 0 for one that holds nothing up. */

/* Of the elastic structure, in which paths share a load by their stiffness. */
scree_status stress_solve(const load_case *load, arena *scratch, double *usages);

/* Of one way in which the forces could balance. It takes linear time. */
scree_status stress_estimate(const load_case *load, arena *scratch, double *usages);

#endif
