/* The parts of a graph as one body. */

#ifndef STRUCTURE_MERGE_H
#define STRUCTURE_MERGE_H

#include "mesh/mass.h"
#include "structure/graph.h"

/* All zero for no parts. */
mass_properties merged_mass(const support_graph *graph);

/* A piece with the shell and the hulls of each part, on the arena's heap. There must be a part. */
scree_status merged_piece(const support_graph *graph, arena *scratch, scree_piece **piece);

#endif
