/* A face is seen along its normal, and its ears are clipped. Assimp's own triangulation is not used: where
   corners of a concave face lie in line, as in a staircase, it makes triangles outside the face. */

#include "io/model/faces.h"

#include "core/error.h"
#include "core/vector.h"
#include "polygon/ears.h"

/* The share of a coordinate that is lost in rounding to float, with some to spare. */
static const double float_precision = 0x1p-22;

static vec3 corner_of(const struct aiMesh *mesh, const struct aiFace *face, uint32_t corner)
{
    struct aiVector3D position = mesh->mVertices[face->mIndices[corner]];
    return (vec3){position.x, position.y, position.z};
}

/* Of a triangle in the fan around the first corner. */
static vec3 fan_area(const struct aiMesh *mesh, const struct aiFace *face, uint32_t triangle)
{
    return area_vector(corner_of(mesh, face, 0), corner_of(mesh, face, triangle + 1),
                       corner_of(mesh, face, triangle + 2));
}

/* A quad need not be flat, so its diagonal shapes the model. It is the customary one, unless that folds. */
static bool is_fan(const struct aiMesh *mesh, const struct aiFace *face)
{
    return face->mNumIndices <= 3 ||
           (face->mNumIndices == 4 && dot(fan_area(mesh, face, 0), fan_area(mesh, face, 1)) > 0);
}

static scree_status clip_face(const struct aiMesh *mesh, const struct aiFace *face, arena *scratch,
                              uint32_t *indices)
{
    uint32_t count = face->mNumIndices;
    loop_edge *edges = ARENA_ARRAY(scratch, loop_edge, count);
    vec3 normal = {0}, across, up;
    double reach = 0;
    index_list corners = {0};
    TRY_MEMORY(edges);

    for (uint32_t i = 0; i < triangles_in_face(face); i++)
        normal = plus(normal, fan_area(mesh, face, i));

    plane_frame(unit(normal), &across, &up);

    for (uint32_t i = 0; i < count; i++) {
        vec3 offset = minus(corner_of(mesh, face, i), corner_of(mesh, face, 0));

        edges[i] = (loop_edge){i, (i + 1) % count, {dot(offset, across), dot(offset, up)}};
        reach = greater(reach, largest_magnitude(corner_of(mesh, face, i)));
    }

    TRY(clip_ears(edges, count, float_precision * reach, scratch, &corners));

    for (uint32_t i = 0; i < corners.count; i++)
        indices[i] = face->mIndices[corners.items[i]];

    return SCREE_OK;
}

scree_status triangulate_face(const struct aiMesh *mesh, const struct aiFace *face, arena *scratch,
                              uint32_t *indices)
{
    if (is_fan(mesh, face)) {
        for (size_t i = 0; i < triangles_in_face(face); i++) {
            indices[3 * i] = face->mIndices[0];
            indices[3 * i + 1] = face->mIndices[i + 1];
            indices[3 * i + 2] = face->mIndices[i + 2];
        }

        return SCREE_OK;
    }

    arena_mark mark = arena_save(scratch);
    scree_status status = clip_face(mesh, face, scratch, indices);

    arena_rewind(scratch, mark);
    return status;
}
