/* Copying a mesh into the layout that an engine wants. The targets need no alignment. */

#include "core/space.h"

#include <scree/mesh.h>

#include <string.h>

static bool stride_fits(const void *stream, uint32_t stride, uint32_t word_count)
{
    return !stream || stride == 0 || stride >= word_count * sizeof(uint32_t);
}

static scree_status check_layout(const scree_mesh_layout *layout, uint32_t vertex_count, scree_error *error)
{
    if (layout->index_size != 0 && layout->index_size != 2 && layout->index_size != 4)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "an index has 2 or 4 bytes, not %u", layout->index_size);

    if (layout->axes < SCREE_AXES_Y_UP || layout->axes > SCREE_AXES_Z_UP_LEFT_HANDED)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "%d is not a choice of axes", layout->axes);

    if (!vec3_is_finite(layout->offset))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the offset is not finite");

    if (!stride_fits(layout->positions, layout->position_stride, 3) ||
        !stride_fits(layout->normals, layout->normal_stride, 3) ||
        !stride_fits(layout->uvs, layout->uv_stride, 2) ||
        !stride_fits(layout->colors, layout->color_stride, 1))
        return FAIL(error, SCREE_INVALID_ARGUMENT,
                    "a stride is smaller than the attribute that it steps over");

    uint32_t index_bits = layout->index_size == 2 ? 16 : 32;

    if (layout->indices && (uint64_t)layout->base_vertex + vertex_count > (uint64_t)1 << index_bits)
        return FAIL(error, SCREE_OUT_OF_RANGE, "%u vertices from base %u do not fit %u-bit indices",
                    vertex_count, layout->base_vertex, index_bits);

    return SCREE_OK;
}

/* `source_step` counts floats, and is 0 to repeat one vector. */
static void copy_vectors(const float *source, size_t source_step, uint32_t count, scree_vec3 offset,
                         int32_t axes, char *target, size_t stride)
{
    bool z_up = axes == SCREE_AXES_Z_UP || axes == SCREE_AXES_Z_UP_LEFT_HANDED;
    bool negate_z = axes == SCREE_AXES_Z_UP || axes == SCREE_AXES_Y_UP_LEFT_HANDED;

    for (size_t i = 0; i < count; i++, source += source_step) {
        float x = (float)(source[0] + offset.x);
        float y = (float)(source[1] + offset.y);
        float z = (float)(negate_z ? 0 - (source[2] + offset.z) : source[2] + offset.z);
        const float vector[] = {x, z_up ? z : y, z_up ? y : z};

        memcpy(target + i * (stride ? stride : sizeof vector), vector, sizeof vector);
    }
}

static void copy_uvs(const scree_mesh_data *data, char *target, size_t stride)
{
    const size_t size = 2 * sizeof(float);

    for (size_t i = 0; i < data->vertex_count; i++)
        memcpy(target + i * (stride ? stride : size), data->uvs + 2 * i, size);
}

static void copy_colors(const scree_mesh_data *data, char *target, size_t stride)
{
    static const uint8_t white[] = {255, 255, 255, 255};
    const size_t size = sizeof white;

    for (size_t i = 0; i < data->vertex_count; i++)
        memcpy(target + i * (stride ? stride : size), data->colors ? data->colors + size * i : white, size);
}

static void copy_indices(const scree_mesh_data *data, const scree_mesh_layout *layout)
{
    const size_t second = layout->reverse_winding ? 2 : 1;
    char *target = layout->indices;

    for (size_t t = 0; t < data->triangle_count; t++) {
        const uint32_t *source = data->indices + 3 * t;
        const uint32_t full[] = {layout->base_vertex + source[0], layout->base_vertex + source[second],
                                 layout->base_vertex + source[3 - second]};
        const uint16_t narrow[] = {(uint16_t)full[0], (uint16_t)full[1], (uint16_t)full[2]};

        if (layout->index_size == 2)
            memcpy(target + t * sizeof narrow, narrow, sizeof narrow);
        else
            memcpy(target + t * sizeof full, full, sizeof full);
    }
}

scree_status scree_mesh_copy(const scree_mesh *mesh, const scree_mesh_layout *layout, scree_error *error)
{
    static const float flat_normal[] = {0, 0, 1};
    scree_mesh_data data;

    TRY(scree_mesh_get_data(mesh, &data, error));
    TRY(REQUIRE(error, layout));
    TRY(check_layout(layout, data.vertex_count, error));

    if (layout->positions)
        copy_vectors(data.positions, 3, data.vertex_count, layout->offset, layout->axes, layout->positions,
                     layout->position_stride);

    if (layout->normals)
        copy_vectors(data.normals ? data.normals : flat_normal, data.normals ? 3 : 0, data.vertex_count,
                     (scree_vec3){0}, layout->axes, layout->normals, layout->normal_stride);

    if (layout->uvs)
        copy_uvs(&data, layout->uvs, layout->uv_stride);

    if (layout->colors)
        copy_colors(&data, layout->colors, layout->color_stride);

    if (layout->indices)
        copy_indices(&data, layout);

    return SCREE_OK;
}
