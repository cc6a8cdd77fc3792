/* Putting a piece together. */

#ifndef MESH_PIECE_H
#define MESH_PIECE_H

#include "core/arena.h"
#include "core/save.h"
#include "mesh/mass.h"

#include <scree/piece.h>

/* Copies the bonds, and takes over the mesh and the collider, even when it fails and returns NULL. */
scree_piece *piece_create(heap *memory, const scree_piece_data *parts);

/* Gives up the mesh and the collider, either of which may be NULL. */
void piece_data_release(const scree_piece_data *parts);

void piece_data_set_mass(scree_piece_data *parts, mass_properties mass);

/* One piece within a save. Reading puts it on the arena's heap, and reports SCREE_BAD_DATA as a bare status.
 */
void piece_write(save_writer *writer, const scree_piece *piece);
scree_status piece_read(save_reader *reader, arena *scratch, scree_piece **piece);

#endif
