/* Making and sharing meshes. */

#include "mesh/mesh.h"

#include "core/error.h"

scree_mesh *mesh_create(heap *memory, uint32_t vertex_count, uint32_t triangle_count, uint32_t streams)
{
    size_t normal_words = streams & WITH_NORMALS ? 3 : 0, color_words = streams & WITH_COLORS ? 1 : 0;
    uint64_t vertex_bytes = (uint64_t)vertex_count * (3 + 2 + normal_words + color_words) * sizeof(float);
    uint64_t triangle_bytes = (uint64_t)triangle_count * (3 * sizeof(uint32_t) + sizeof(uint16_t));
    uint64_t last_bytes = streams & WITH_VERTEX_MATERIALS ? vertex_count : 0;

    scree_mesh *mesh =
        heap_allocate(memory, 1, sizeof(scree_mesh) + vertex_bytes + triangle_bytes + last_bytes);
    if (!mesh)
        return NULL;

    *mesh = (scree_mesh){.vertex_count = vertex_count, .triangle_count = triangle_count};
    shared_store(&mesh->references, 1);

    mesh->positions = (float *)(mesh + 1);
    mesh->uvs = mesh->positions + 3 * (size_t)vertex_count;

    float *normals = mesh->uvs + 2 * (size_t)vertex_count;
    uint32_t *colors = (uint32_t *)(normals + normal_words * vertex_count);

    mesh->normals = normal_words ? normals : NULL;
    mesh->colors = color_words ? (uint8_t *)colors : NULL;
    mesh->indices = colors + color_words * vertex_count;
    mesh->materials = (uint16_t *)(mesh->indices + 3 * (size_t)triangle_count);
    mesh->vertex_materials = last_bytes ? (uint8_t *)(mesh->materials + triangle_count) : NULL;
    return mesh;
}

scree_mesh *scree_mesh_retain(scree_mesh *mesh)
{
    if (mesh)
        shared_add(&mesh->references, 1);

    return mesh;
}

void scree_mesh_release(scree_mesh *mesh)
{
    if (mesh && shared_drop(&mesh->references))
        heap_free(mesh);
}

scree_status scree_mesh_get_data(const scree_mesh *mesh, scree_mesh_data *data, scree_error *error)
{
    TRY(REQUIRE(error, mesh));
    TRY(REQUIRE(error, data));

    *data = (scree_mesh_data){
        .origin = mesh->origin,
        .vertex_count = mesh->vertex_count,
        .triangle_count = mesh->triangle_count,
        .positions = mesh->positions,
        .normals = mesh->normals,
        .uvs = mesh->uvs,
        .colors = mesh->colors,
        .indices = mesh->indices,
        .materials = mesh->materials,
    };

    return SCREE_OK;
}
