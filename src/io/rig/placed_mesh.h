/* Where the meshes of assimp's scene went in a model's one mesh. */

#ifndef IO_RIG_PLACED_MESH_H
#define IO_RIG_PLACED_MESH_H

#include "core/affine.h"
#include "core/arena.h"

#include <assimp/scene.h>

typedef struct placed_mesh {
    const struct aiMesh *mesh;
    affine place;
    uint32_t node;   /* counted from the root, with each before its children */
    uint32_t number; /* among the node's meshes */
    uint32_t first_vertex;
} placed_mesh;

typedef LIST_OF(placed_mesh) placed_meshes;

static inline vec3 vector_of(struct aiVector3D v)
{
    return (vec3){v.x, v.y, v.z};
}

static inline affine affine_of_matrix(const struct aiMatrix4x4 *m)
{
    return (affine){{{m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}},
                    {m->a4, m->b4, m->c4}};
}

#endif
