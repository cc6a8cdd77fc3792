/* Triangulating the faces of a model. */

#ifndef IO_MODEL_FACES_H
#define IO_MODEL_FACES_H

#include "core/arena.h"

#include <assimp/mesh.h>

/* Points and lines have none. */
static inline uint32_t triangles_in_face(const struct aiFace *face)
{
    return face->mNumIndices < 3 ? 0 : face->mNumIndices - 2;
}

/* Writes three of the mesh's vertices for each of those triangles, which run the same way as the face. */
scree_status triangulate_face(const struct aiMesh *mesh, const struct aiFace *face, arena *scratch,
                              uint32_t *indices);

#endif
