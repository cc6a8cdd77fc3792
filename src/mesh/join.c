/* Several meshes as one. */

#include "core/context.h"
#include "core/space.h"
#include "core/vector.h"
#include "mesh/mesh.h"

#include <string.h>

static uint32_t streams_of(const scree_mesh *mesh)
{
    return (mesh->normals ? WITH_NORMALS : 0U) | (mesh->colors ? WITH_COLORS : 0U) |
           (mesh->vertex_materials ? WITH_VERTEX_MATERIALS : 0U);
}

static void append_positions(float *restrict target, const scree_mesh *part, vec3 offset)
{
    const float *restrict source = part->positions;

    for (size_t i = 0; i < 3 * (size_t)part->vertex_count; i += 3) {
        target[i] = (float)(offset.x + source[i]);
        target[i + 1] = (float)(offset.y + source[i + 1]);
        target[i + 2] = (float)(offset.z + source[i + 2]);
    }
}

static void append_indices(uint32_t *restrict target, const scree_mesh *part, uint32_t base)
{
    const uint32_t *restrict source = part->indices;
    size_t count = 3 * (size_t)part->triangle_count;

    for (size_t i = 0; i < count; i++)
        target[i] = base + source[i];
}

/* The counts of `joined` say how much of it is filled. */
static void append_mesh(scree_mesh *joined, const scree_mesh *part)
{
    size_t base = joined->vertex_count, first_triangle = joined->triangle_count, count = part->vertex_count;

    append_positions(joined->positions + 3 * base, part, minus(part->origin, joined->origin));
    append_indices(joined->indices + 3 * first_triangle, part, (uint32_t)base);
    memcpy(joined->uvs + 2 * base, part->uvs, 2 * sizeof(float) * count);
    memcpy(joined->materials + first_triangle, part->materials, sizeof(uint16_t) * part->triangle_count);

    if (joined->normals)
        memcpy(joined->normals + 3 * base, part->normals, 3 * sizeof(float) * count);

    if (joined->colors)
        memcpy(joined->colors + 4 * base, part->colors, 4 * count);

    if (joined->vertex_materials)
        memcpy(joined->vertex_materials + base, part->vertex_materials, count);

    joined->vertex_count += part->vertex_count;
    joined->triangle_count += part->triangle_count;
}

scree_status join_meshes(heap *memory, scree_mesh *const *parts, uint32_t count, scree_vec3 origin,
                         scree_mesh **joined)
{
    uint64_t vertex_count = 0, triangle_count = 0;
    uint32_t streams = count > 0 ? streams_of(parts[0]) : 0;

    for (uint32_t i = 0; i < count; i++) {
        vertex_count += parts[i]->vertex_count;
        triangle_count += parts[i]->triangle_count;
        streams &= streams_of(parts[i]);
    }

    if (vertex_count > SCREE_MAX_TRIANGLES || triangle_count > SCREE_MAX_TRIANGLES)
        return SCREE_OUT_OF_RANGE;

    scree_mesh *made = mesh_create(memory, (uint32_t)vertex_count, (uint32_t)triangle_count, streams);
    TRY_MEMORY(made);

    made->origin = origin;
    made->vertex_count = made->triangle_count = 0;

    for (uint32_t i = 0; i < count; i++)
        append_mesh(made, parts[i]);

    *joined = made;
    return SCREE_OK;
}

static scree_status check_parts(scree_mesh *const *meshes, uint32_t count, vec3 origin, scree_error *error)
{
    /* Under half a step of the largest floats, so that adding it to any of them leaves it finite. */
    const double furthest = 1e30;

    if (count > 0)
        TRY(REQUIRE(error, meshes));

    TRY(check_position(&origin, error));

    for (uint32_t i = 0; i < count; i++) {
        if (!meshes[i])
            return FAIL_AT(error, SCREE_INVALID_ARGUMENT, i, "mesh %u is NULL", i);

        if (largest_magnitude(minus(meshes[i]->origin, origin)) > furthest)
            return FAIL_AT(error, SCREE_OUT_OF_RANGE, i, "mesh %u lies over %g from the origin", i, furthest);
    }

    return SCREE_OK;
}

scree_mesh *scree_mesh_join(scree_context *context, scree_mesh *const *meshes, uint32_t count,
                            const scree_vec3 *origin, scree_error *error)
{
    vec3 from = origin ? *origin : (vec3){0};
    scree_mesh *joined = NULL;

    if (REQUIRE(error, context) != SCREE_OK || check_parts(meshes, count, from, error) != SCREE_OK)
        return NULL;

    scree_status status = error_explain(error, join_meshes(context->memory, meshes, count, from, &joined));

    if (status == SCREE_OUT_OF_RANGE)
        error_record(error, status, NO_ELEMENT, "together the meshes have over %d vertices or triangles",
                     SCREE_MAX_TRIANGLES);

    return joined;
}
