/* Putting a piece together. */

#ifndef MESH_PIECE_H
#define MESH_PIECE_H

#include "core/heap.h"
#include "mesh/mass.h"

#include <scree/piece.h>

/* Takes over the mesh and the collider, even when it fails and returns NULL. */
scree_piece *piece_create(heap *memory, scree_mesh *mesh, scree_collider *collider,
                          const mass_properties *mass);

#endif
