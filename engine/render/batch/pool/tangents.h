/* Tangents for normal maps. */

#ifndef RENDER_BATCH_POOL_TANGENTS_H
#define RENDER_BATCH_POOL_TANGENTS_H

#include "render/batch/pool/splitting.h"

/* Gives the vertices of a split mesh their tangents, and copies those where UVs turn from plain to mirrored.
   The mesh has normals. A vertex whose triangles all have UVs without area gets none. */
scree_status add_tangents(const scree_mesh *mesh, arena *scratch, split_mesh *split);

#endif
