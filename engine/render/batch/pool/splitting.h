/* A mesh has a material for each triangle, and shaders take a triangle's from its first vertex. So each
   triangle is turned until that one has its material, or else gets a copy of a vertex. The triangles are also
   parted into layers. */

#ifndef RENDER_BATCH_POOL_SPLITTING_H
#define RENDER_BATCH_POOL_SPLITTING_H

#include "core/arena.h"
#include "render/batch/pool/layout.h"
#include "render/material/material_set.h"

#include <scree/mesh.h>

typedef enum triangle_layer {
    LAYER_OPAQUE,
    LAYER_TRANSLUCENT,
    LAYER_COUNT,
} triangle_layer;

typedef enum uv_handedness {
    NO_TANGENT,
    PLAIN_UVS,
    MIRRORED_UVS,
} uv_handedness;

typedef struct vertex_copy {
    uint32_t source;
    uint32_t next; /* copy of the same vertex, or 0 */
    uint16_t material;
    uint8_t handedness, tangent; /* the second as pack_tangent gives it */
} vertex_copy;

typedef struct material_shares {
    uint8_t of[BLENDED_MATERIALS]; /* out of 255 */
} material_shares;

typedef struct split_mesh {
    LIST_OF(vertex_copy) vertices; /* the mesh's own come first */
    const uint32_t *indices[LAYER_COUNT];
    uint32_t triangle_counts[LAYER_COUNT];
} split_mesh;

/* The mesh has triangles. Materials are taken modulo the set's count, and hidden ones are left out.
   For a set with normal maps the vertices get tangents, if they have normals. */
scree_status split_by_material(const scree_mesh *mesh, const material_set *materials, arena *scratch,
                               split_mesh *split);

/* Whether any vertex has triangles of two materials around it. */
bool materials_meet(const scree_mesh *mesh, const split_mesh *split);

/* What to blend at each of the mesh's own vertices: its material if it has one, or else those of the
   triangles around it. Returns NULL on failure. */
const material_shares *share_materials(const scree_mesh *mesh, const material_set *materials, arena *scratch);

#endif
