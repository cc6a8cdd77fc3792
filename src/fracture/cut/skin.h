/* The surface of one piece. */

#ifndef FRACTURE_CUT_SKIN_H
#define FRACTURE_CUT_SKIN_H

#include "fracture/cut/cut.h"

/* Gathers the elements of the piece's fragments, gives them their attributes, and tidies them if need be. */
scree_status build_piece_skin(const cut_state *cut, uint32_t piece, arena *scratch, surface *skin);

#endif
