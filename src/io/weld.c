/* Welds by exact equality, which is enough: a vertex on a seam has the same world position in each chunk. */

#include "io/weld.h"

enum {
    MOST_TRIANGLES = 1 << 28
};

static scree_status count_triangles(writer *to, const export_object *object, uint32_t *material_starts)
{
    uint64_t total = 0;

    for (uint32_t i = 0; i < object->mesh_count; i++) {
        scree_mesh_data mesh;

        TRY(scree_mesh_get_data(object->meshes[i], &mesh, &to->error));
        total += mesh.triangle_count;

        for (uint32_t triangle = 0; triangle < mesh.triangle_count; triangle++)
            material_starts[mesh.materials[triangle] + 1]++;
    }

    if (total > MOST_TRIANGLES)
        return FAIL(&to->error, SCREE_OUT_OF_RANGE, "an object has more than the limit of %d triangles",
                    MOST_TRIANGLES);

    for (uint32_t material = 0; material < SCREE_MAX_MATERIALS; material++)
        material_starts[material + 1] += material_starts[material];

    return SCREE_OK;
}

static scree_status weld_vertex(welded_object *welded, const scree_mesh_data *mesh, size_t index,
                                uint32_t *number)
{
    /* Adding zero turns -0 into 0, so that equal values have equal bytes. */
    const float *local = &mesh->positions[3 * index];
    double position[] = {mesh->origin.x + local[0] + 0.0, mesh->origin.y + local[1] + 0.0,
                         mesh->origin.z + local[2] + 0.0};
    float uv[] = {mesh->uvs[2 * index] + 0.0F, mesh->uvs[2 * index + 1] + 0.0F};
    welded_vertex vertex;

    TRY(key_table_add(&welded->positions, position, &vertex.position));
    TRY(key_table_add(&welded->uvs, uv, &vertex.uv));
    return key_table_add(&welded->vertices, &vertex, number);
}

static scree_status weld_object(writer *to, const export_object *object, welded_object *welded)
{
    uint32_t next_triangles[SCREE_MAX_MATERIALS];
    index_list numbers = {0};

    *welded = (welded_object){
        .positions = {.scratch = &to->scratch, .key_size = 3 * sizeof(double)},
        .uvs = {.scratch = &to->scratch, .key_size = 2 * sizeof(float)},
        .vertices = {.scratch = &to->scratch, .key_size = sizeof(welded_vertex)},
    };

    TRY(count_triangles(to, object, welded->material_starts));
    memcpy(next_triangles, welded->material_starts, sizeof next_triangles);

    welded->indices =
        ARENA_ARRAY(&to->scratch, uint32_t, 3 * (uint64_t)welded->material_starts[SCREE_MAX_MATERIALS]);
    TRY_MEMORY(welded->indices);

    for (uint32_t i = 0; i < object->mesh_count; i++) {
        scree_mesh_data mesh;

        TRY(scree_mesh_get_data(object->meshes[i], &mesh, &to->error));
        TRY(LIST_RESERVE(&to->scratch, &numbers, mesh.vertex_count));

        for (uint32_t vertex = 0; vertex < mesh.vertex_count; vertex++)
            TRY(weld_vertex(welded, &mesh, vertex, &numbers.items[vertex]));

        for (size_t triangle = 0; triangle < mesh.triangle_count; triangle++) {
            size_t place = next_triangles[mesh.materials[triangle]]++;

            for (size_t corner = 0; corner < 3; corner++)
                welded->indices[3 * place + corner] = numbers.items[mesh.indices[3 * triangle + corner]];
        }
    }

    return SCREE_OK;
}

scree_status weld_objects(writer *to, const export_object *objects, uint32_t count, welded_object **welded)
{
    *welded = ARENA_ARRAY(&to->scratch, welded_object, count);
    TRY_MEMORY(*welded);

    for (uint32_t i = 0; i < count; i++)
        TRY(weld_object(to, &objects[i], &(*welded)[i]));

    return SCREE_OK;
}

bool material_is_used(const welded_object *objects, uint32_t count, uint32_t material)
{
    for (uint32_t i = 0; i < count; i++)
        if (triangles_of_material(&objects[i], material) > 0)
            return true;

    return false;
}
