/* From a mesh to its ranges in the pool. */

#ifndef RENDER_BATCH_POOL_PACKING_H
#define RENDER_BATCH_POOL_PACKING_H

#include "core/vector.h"
#include "render/batch/pool/geometry_pool.h"
#include "render/batch/pool/splitting.h"

/* It has no page if it has nothing to draw. */
typedef struct resident_mesh {
    pool_page *page;
    taken_range vertices;
    taken_range triangles[LAYER_COUNT];
    scree_box bounds; /* of the vertices as they are packed */
    bool is_blended;
} resident_mesh;

/* Whether vertices get the weights of their materials, in place of UVs. */
typedef enum material_blending {
    BLEND_NEVER,
    BLEND_IF_MIXED, /* if any has triangles of two materials around it */
    BLEND_ALWAYS,
} material_blending;

typedef struct packing_desc {
    const material_set *materials;
    bool adds_origin;
    material_blending blending;
    double flat_uv_scale; /* if not 0, UVs are worked out from the positions, as a map's are */
} packing_desc;

/* Uploads it, to `preferred` if that is not NULL and has room. A failure leaves `resident` as it was. */
scree_status pack_mesh(geometry_pool *geometry, const scree_mesh *mesh, const packing_desc *desc,
                       pool_page *preferred, arena *scratch, resident_mesh *resident, scree_error *error);

/* Frames in flight can still draw it. Zeroes it. */
void retire_mesh(geometry_pool *geometry, resident_mesh *resident);

uint64_t resident_bytes(const resident_mesh *resident);

#endif
