/* Making a mesh from the user's arrays, which need no alignment. */

#include "core/context.h"
#include "core/space.h"
#include "mesh/mesh.h"

#include <string.h>

enum {
    VECTOR_SIZE = 3 * sizeof(float),
    UV_SIZE = 2 * sizeof(float),
    COLOR_SIZE = 4,
};

static scree_status check_stride(const void *stream, uint32_t stride, uint32_t size, const char *name,
                                 scree_error *error)
{
    if (!stream || stride == 0 || stride >= size)
        return SCREE_OK;

    return FAIL(error, SCREE_INVALID_ARGUMENT, "the stride of the %s is %u bytes, but each has %u", name,
                stride, size);
}

static scree_status check_desc(const scree_mesh_desc *desc, scree_error *error)
{
    if (desc->vertex_count > SCREE_MAX_TRIANGLES || desc->triangle_count > SCREE_MAX_TRIANGLES)
        return FAIL(error, SCREE_OUT_OF_RANGE, "a mesh may have at most %d vertices, and as many triangles",
                    SCREE_MAX_TRIANGLES);

    if (desc->vertex_count > 0)
        TRY(REQUIRE(error, desc->positions));

    if (!vec3_is_finite(desc->origin))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the origin is not finite");

    if (desc->index_size != 0 && desc->index_size != 2 && desc->index_size != 4)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "an index has 2 or 4 bytes, not %u", desc->index_size);

    if (!desc->indices && desc->vertex_count != 3 * desc->triangle_count)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "without indices, %u triangles need %u vertices, not %u",
                    desc->triangle_count, 3 * desc->triangle_count, desc->vertex_count);

    TRY(check_stride(desc->positions, desc->position_stride, VECTOR_SIZE, "positions", error));
    TRY(check_stride(desc->normals, desc->normal_stride, VECTOR_SIZE, "normals", error));
    TRY(check_stride(desc->uvs, desc->uv_stride, UV_SIZE, "UVs", error));
    return check_stride(desc->colors, desc->color_stride, COLOR_SIZE, "colours", error);
}

/* A NULL source gives zeros. */
static void gather(void *target, const char *source, size_t stride, size_t size, uint32_t count)
{
    if (!source) {
        memset(target, 0, count * size);
        return;
    }

    for (size_t i = 0; i < count; i++)
        memcpy((char *)target + i * size, source + i * (stride ? stride : size), size);
}

static scree_status gather_floats(float *target, const void *source, size_t stride, size_t size,
                                  uint32_t count, const char *name, scree_error *error)
{
    const size_t width = size / sizeof(float);

    gather(target, source, stride, size, count);

    for (size_t i = 0; i < count * width; i++)
        if (!isfinite(target[i]))
            return FAIL_AT(error, SCREE_INVALID_ARGUMENT, (int64_t)(i / width),
                           "the %s of vertex %u is not finite", name, (unsigned)(i / width));

    return SCREE_OK;
}

static scree_status fill_vertices(scree_mesh *mesh, const scree_mesh_desc *desc, scree_error *error)
{
    const uint32_t count = desc->vertex_count;

    TRY(gather_floats(mesh->positions, desc->positions, desc->position_stride, VECTOR_SIZE, count, "position",
                      error));

    if (mesh->normals)
        TRY(gather_floats(mesh->normals, desc->normals, desc->normal_stride, VECTOR_SIZE, count, "normal",
                          error));

    if (mesh->colors)
        gather(mesh->colors, desc->colors, desc->color_stride, COLOR_SIZE, count);

    return gather_floats(mesh->uvs, desc->uvs, desc->uv_stride, UV_SIZE, count, "UV", error);
}

static uint32_t index_at(const scree_mesh_desc *desc, uint32_t corner)
{
    const char *indices = desc->indices;
    uint32_t full = corner;

    if (indices && desc->index_size == 2) {
        uint16_t narrow;

        memcpy(&narrow, indices + corner * sizeof narrow, sizeof narrow);
        return narrow;
    }

    if (indices)
        memcpy(&full, indices + corner * sizeof full, sizeof full);

    return full;
}

static scree_status fill_triangles(scree_mesh *mesh, const scree_mesh_desc *desc, scree_error *error)
{
    for (uint32_t corner = 0; corner < 3 * desc->triangle_count; corner++) {
        mesh->indices[corner] = index_at(desc, corner);

        if (mesh->indices[corner] >= desc->vertex_count)
            return FAIL_AT(error, SCREE_OUT_OF_RANGE, corner / 3,
                           "triangle %u uses vertex %u, but there are only %u", corner / 3,
                           mesh->indices[corner], desc->vertex_count);
    }

    gather(mesh->materials, (const char *)desc->materials, 0, sizeof(uint16_t), desc->triangle_count);
    return SCREE_OK;
}

scree_mesh *scree_mesh_create(scree_context *context, const scree_mesh_desc *desc, scree_error *error)
{
    if (REQUIRE(error, context) != SCREE_OK || REQUIRE(error, desc) != SCREE_OK ||
        check_desc(desc, error) != SCREE_OK)
        return NULL;

    uint32_t streams = (desc->normals ? WITH_NORMALS : 0U) | (desc->colors ? WITH_COLORS : 0U);
    scree_mesh *mesh = mesh_create(context->memory, desc->vertex_count, desc->triangle_count, streams);

    if (!mesh) {
        error_explain(error, SCREE_OUT_OF_MEMORY);
        return NULL;
    }

    mesh->origin = desc->origin;

    if (fill_vertices(mesh, desc, error) == SCREE_OK && fill_triangles(mesh, desc, error) == SCREE_OK)
        return mesh;

    scree_mesh_release(mesh);
    return NULL;
}
