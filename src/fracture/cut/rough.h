/* Rough cut faces. */

#ifndef FRACTURE_CUT_ROUGH_H
#define FRACTURE_CUT_ROUGH_H

#include "fracture/cut/cut.h"
#include "polygon/ears.h"

/* Once it is known which faces have caps. */
scree_status prepare_roughness(cut_state *cut);

/* Appends the cap that triangulate_loops made of these edges, with points added inside it and moved off its
 * plane. */
scree_status add_rough_cap(const cut_state *cut, uint32_t face, const loop_edge *edges, uint32_t edge_count,
                           const index_list *corners, arena *scratch, harvest *out);

#endif
