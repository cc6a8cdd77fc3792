/* What the mesher needs to finish a surface that a GPU has made. */

#ifndef TERRAIN_MESHER_PLAIN_H
#define TERRAIN_MESHER_PLAIN_H

#include "mesh/mesh.h"
#include "terrain/mesher/cells.h"
#include "terrain/mesher/mesher.h"

/* Makes a block like `chunk`, in which each point has the right sign and nothing more. */
scree_status spell_out_signs(const plain_surface *plain, const sample_block *chunk, arena *scratch,
                             sample_block *signs);

/* To the start of each stream. */
void copy_plain_surface(const plain_surface *plain, scree_mesh *mesh);

/* The keys that connect_cells would give. */
void list_edge_keys(const surface_cells *cells, uint32_t *keys);

#endif
