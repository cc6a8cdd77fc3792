/* Packing vertices as layout.h describes them. */

#ifndef RENDER_BATCH_POOL_VERTICES_H
#define RENDER_BATCH_POOL_VERTICES_H

#include "core/vector.h"
#include "render/batch/pool/splitting.h"

typedef struct vertex_source {
    const scree_mesh *mesh;
    vec3 origin; /* is added to the positions */

    /* Either takes the place of the mesh's UVs, unless it is zero. */
    const material_shares *shares;
    double flat_uv_scale; /* from positions in the world to UVs, as in a map */
} vertex_source;

/* It writes in order and never reads, as memory for uploads asks. */
void pack_vertices(const vertex_source *source, const vertex_copy *copies, uint32_t count,
                   packed_vertex *packed);

/* The angle of a direction about a normal, as the shaders will have that. */
uint8_t pack_tangent(vec3f normal, vec3 along_u);

/* Around the vertices as they are packed. */
scree_box packed_bounds(const vertex_source *source);

/* Less the nearest multiple of TEXTURE_PERIOD. */
double wrap_texture_coordinate(double coordinate);

#endif
