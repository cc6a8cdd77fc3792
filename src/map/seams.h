/* Making neighbouring chunks fit.

   Two chunks need not have the same vertices on the side that they share: one may be larger, or rounding may
   have moved an edge of just one onto the seam. So each chunk's mesh and outline take in every vertex that a
   neighbour has there. Both then have the union of the two sets, which leaves no T-junction. */

#ifndef MAP_SEAMS_H
#define MAP_SEAMS_H

#include "map/tree.h"

/* Appends the solid stretches of one side of a published leaf's frame, cut at the vertices of its neighbours.
   Beyond each lies the neighbour's label, even if both sides then agree. The leaf must have a chunk. */
scree_status add_seam_edges(const map_node *leaf, cell_side side, arena *scratch, edge_list *edges);

/* All edges around the solid of a leaf that has a chunk, as it must be meshed in the staged tree. */
scree_status stitched_region(const map_node *leaf, arena *scratch, region *result);

/* Whether staging has changed the vertices that a published leaf takes in along one side. */
scree_status seam_has_changed(const map_node *leaf, cell_side side, arena *scratch, bool *changed);

#endif
