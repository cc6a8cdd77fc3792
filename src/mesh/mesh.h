/* The inside of a mesh. Its maker fills the streams, and nobody changes them once it is shared. */

#ifndef MESH_MESH_H
#define MESH_MESH_H

#include "core/atomic.h"
#include "core/heap.h"

#include <scree/mesh.h>

struct scree_mesh {
    shared_count references;
    uint32_t vertex_count, triangle_count;
    scree_vec3 origin;
    float *positions, *normals, *uvs;
    uint8_t *colors;
    uint32_t *indices;
    uint16_t *materials;
    uint8_t *vertex_materials; /* in a terrain, for blending. The chunks at a seam agree on them */
};

/* The streams that a mesh may lack. */
enum {
    WITH_NORMALS = 1,
    WITH_COLORS = 2,
    WITH_VERTEX_MATERIALS = 4,
};

/* The mesh and its streams in one block, with one reference. Returns NULL on failure. */
scree_mesh *mesh_create(heap *memory, uint32_t vertex_count, uint32_t triangle_count, uint32_t streams);

/* The body of scree_mesh_join. Reports SCREE_OUT_OF_RANGE as a bare status. */
scree_status join_meshes(heap *memory, scree_mesh *const *parts, uint32_t count, scree_vec3 origin,
                         scree_mesh **joined);

#endif
