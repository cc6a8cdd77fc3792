/* Letting fall what cannot stand. */

#ifndef STRUCTURE_SETTLE_H
#define STRUCTURE_SETTLE_H

#include "structure/structure.h"

/* Breaks overloaded bonds and marks parts as loose, until the rest stands. */
scree_status settle_graph(support_graph *graph, const structure_rules *rules, arena *scratch);

#endif
