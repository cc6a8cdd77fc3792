/* How hard a structure's own weight works each of its bonds. */

#ifndef STRUCTURE_STRESS_H
#define STRUCTURE_STRESS_H

#include "structure/spring.h"

/* Every standing part of the graph must have a path to a fixed one. */
typedef struct load_case {
    support_graph *graph;
    vec3 weight; /* of a unit of volume */
    stress_limits limits;
} load_case;

/* A usage is a bond's stress as a share of what it can bear, and 0 for one that holds nothing up. */

/* Finds the sag of the elastic structure, in which paths share a load by their stiffness, and its usages. */
scree_status stress_solve(const load_case *load, arena *scratch, double *usages);

/* Finds the sag of the marked parts alone, while the rest keep theirs. */
scree_status stress_relax(const load_case *load, const bool *region, arena *scratch);

/* Gives the usages of one way in which the forces could balance, in linear time. The truer the parts' sags
   are, the nearer it comes to the solution. */
scree_status stress_estimate(const load_case *load, arena *scratch, double *usages);

#endif
