/* Welds by exact equality, which is enough: a vertex on a seam has the same world position in each chunk. */

#include "io/export/weld.h"

enum {
    MOST_TRIANGLES = 1 << 28
};

static uint32_t material_of(const scree_mesh_data *mesh, size_t triangle)
{
    return mesh->materials ? mesh->materials[triangle] : 0;
}

static scree_status count_triangles(writer *to, welded_object *welded)
{
    uint64_t total = 0;

    for (uint32_t i = 0; i < welded->source->mesh_count; i++) {
        const scree_mesh_data *mesh = &welded->source->meshes[i];

        total += mesh->triangle_count;

        for (uint32_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
            if (material_of(mesh, triangle) >= SCREE_MAX_MATERIALS)
                return FAIL(&to->error, SCREE_OUT_OF_RANGE,
                            "a triangle has material %u, but files hold only %d", material_of(mesh, triangle),
                            SCREE_MAX_MATERIALS);

            welded->material_starts[material_of(mesh, triangle) + 1]++;
        }
    }

    if (total > MOST_TRIANGLES)
        return FAIL(&to->error, SCREE_OUT_OF_RANGE, "an object has more than the limit of %d triangles",
                    MOST_TRIANGLES);

    for (uint32_t material = 0; material < SCREE_MAX_MATERIALS; material++)
        welded->material_starts[material + 1] += welded->material_starts[material];

    welded->triangle_count = (uint32_t)total;
    return SCREE_OK;
}

/* Adding zero turns -0 into 0, so that equal values have equal bytes. */
static vec3f canonical(vec3f v)
{
    return (vec3f){v.x + 0.0F, v.y + 0.0F, v.z + 0.0F};
}

static vec3 vector_at(const float *stream, size_t index)
{
    return widen(canonical((vec3f){stream[3 * index], stream[3 * index + 1], stream[3 * index + 2]}));
}

static scree_status weld_vertex(welded_object *welded, const scree_mesh_data *mesh, size_t index,
                                uint32_t *number)
{
    vec3 position = plus(mesh->origin, vector_at(mesh->positions, index));
    welded_vertex vertex = {0};

    TRY(key_table_add(&welded->positions, &position, &vertex.position));

    if (mesh->uvs) {
        float uv[] = {mesh->uvs[2 * index] + 0.0F, mesh->uvs[2 * index + 1] + 0.0F};

        TRY(key_table_add(&welded->uvs, uv, &vertex.uv));
    }

    if (mesh->normals) {
        vec3 direction = unit(vector_at(mesh->normals, index));
        vec3f normal = length_of(direction) > 0 ? narrow(direction) : (vec3f){0, 1, 0};

        TRY(key_table_add(&welded->normals, &normal, &vertex.normal));
    }

    if (mesh->colors) {
        memcpy(vertex.color, &mesh->colors[4 * index], sizeof vertex.color);
        welded->has_colors = true;
    }

    return key_table_add(&welded->vertices, &vertex, number);
}

static scree_status weld_object(writer *to, const export_object *object, welded_object *welded)
{
    uint32_t next_triangles[SCREE_MAX_MATERIALS];
    index_list numbers = {0};

    *welded = (welded_object){
        .source = object,
        .positions = {.scratch = &to->scratch, .key_size = sizeof(vec3)},
        .uvs = {.scratch = &to->scratch, .key_size = 2 * sizeof(float)},
        .normals = {.scratch = &to->scratch, .key_size = sizeof(vec3f)},
        .vertices = {.scratch = &to->scratch, .key_size = sizeof(welded_vertex)},
    };

    TRY(count_triangles(to, welded));
    memcpy(next_triangles, welded->material_starts, sizeof next_triangles);

    welded->indices = ARENA_ARRAY(&to->scratch, uint32_t, 3 * (uint64_t)welded->triangle_count);
    TRY_MEMORY(welded->indices);

    for (uint32_t i = 0; i < object->mesh_count; i++) {
        const scree_mesh_data *mesh = &object->meshes[i];

        TRY(LIST_RESERVE(&to->scratch, &numbers, mesh->vertex_count));

        for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++)
            TRY(weld_vertex(welded, mesh, vertex, &numbers.items[vertex]));

        for (size_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
            size_t place = next_triangles[material_of(mesh, triangle)]++;

            for (size_t corner = 0; corner < 3; corner++)
                welded->indices[3 * place + corner] = numbers.items[mesh->indices[3 * triangle + corner]];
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
        if (!objects[i].source->is_collider && triangles_of_material(&objects[i], material) > 0)
            return true;

    return false;
}

scree_status survives_rounding(writer *to, const welded_object *object, vec3 origin, bool *survives)
{
    arena_mark mark = arena_save(&to->scratch);
    key_table rounded = {.scratch = &to->scratch, .key_size = sizeof(vec3f)};
    const vec3 *positions = object->positions.keys;

    for (uint32_t i = 0, number; i < object->positions.count; i++) {
        vec3f position = canonical(narrow(minus(positions[i], origin)));

        TRY(key_table_add(&rounded, &position, &number));
    }

    *survives = rounded.count == object->positions.count;
    arena_rewind(&to->scratch, mark);
    return SCREE_OK;
}
