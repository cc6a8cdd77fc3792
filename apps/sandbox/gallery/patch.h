/* Smooth meshes, from a function over the unit square. */

#ifndef SANDBOX_GALLERY_PATCH_H
#define SANDBOX_GALLERY_PATCH_H

#include "core/vector.h"

#include <scree/mesh.h>

/* Seen from outside, u runs to the right and v upward. It is also asked for points just beyond u's ends. */
typedef vec3 patch_function(const void *user, double u, double v);

typedef struct patch_desc {
    patch_function *point;
    const void *user;
    uint32_t columns, rows; /* of quads. Vertices come row by row, with one more each way */
    uint16_t material;
} patch_desc;

/* Its UVs are twice u, and v, which suits a ball. Returns NULL on failure. */
scree_mesh *make_patch(scree_context *context, const patch_desc *desc, scree_error *error);

/* Of radius 1, from its south pole up. It needs no `user`. */
patch_function point_of_ball;

#endif
