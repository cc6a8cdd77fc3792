/* Welds by exact equality, which is enough: a vertex on a seam has the same world position in each chunk. */

#include "io/export/weld.h"

#include "core/sort.h"
#include "io/frame.h"

enum {
    MOST_TRIANGLES = 1 << 28
};

typedef struct welded_triangle {
    uint32_t material;
    uint32_t corners[3];
} welded_triangle;

static bool has_lower_material(const welded_triangle *a, const welded_triangle *b)
{
    return a->material < b->material;
}

DEFINE_SORT(sort_by_material, welded_triangle, has_lower_material)

static scree_status count_triangles(writer *to, welded_object *welded)
{
    uint64_t total = 0;

    for (uint32_t i = 0; i < welded->source->mesh_count; i++)
        total += welded->source->meshes[i].triangle_count;

    if (total > MOST_TRIANGLES)
        return FAIL(&to->error, SCREE_OUT_OF_RANGE, "an object has more than the limit of %d triangles",
                    MOST_TRIANGLES);

    welded->triangle_count = (uint32_t)total;
    return SCREE_OK;
}

static scree_status group_by_material(writer *to, welded_triangle *triangles, welded_object *welded)
{
    TRY(sort_by_material(triangles, welded->triangle_count, &to->scratch));
    TRY_MEMORY(welded->indices = ARENA_ARRAY(&to->scratch, uint32_t, 3 * (uint64_t)welded->triangle_count));

    for (uint32_t i = 0; i < welded->triangle_count; i++) {
        uint32_t material = triangles[i].material;

        if (material >= to->material_count)
            return FAIL(&to->error, SCREE_OUT_OF_RANGE, "a triangle has material %u, but files hold only %u",
                        material, to->material_count);

        if (i == 0 || material != triangles[i - 1].material)
            TRY(LIST_PUSH(&to->scratch, &welded->runs, (material_run){material, i, 0}));

        welded->runs.items[welded->runs.count - 1].triangle_count++;
        memcpy(&welded->indices[3 * (size_t)i], triangles[i].corners, sizeof triangles[i].corners);
    }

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
    const scree_terrain_frame *frame = welded->source->frame;
    vec3 position = frame_point(frame, plus(mesh->origin, vector_at(mesh->positions, index)));
    welded_vertex vertex = {0};

    TRY(key_table_add(&welded->positions, &position, &vertex.position));

    if (mesh->uvs && !welded->source->omits_uvs) {
        float uv[] = {mesh->uvs[2 * index] + 0.0F, mesh->uvs[2 * index + 1] + 0.0F};

        TRY(key_table_add(&welded->uvs, uv, &vertex.uv));
    }

    if (mesh->normals) {
        vec3 direction = unit(frame_normal(frame, vector_at(mesh->normals, index)));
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
    index_list numbers = {0};
    bool is_mirrored = frame_mirrors(object->frame);

    *welded = (welded_object){
        .source = object,
        .positions = {.scratch = &to->scratch, .key_size = sizeof(vec3)},
        .uvs = {.scratch = &to->scratch, .key_size = 2 * sizeof(float)},
        .normals = {.scratch = &to->scratch, .key_size = sizeof(vec3f)},
        .vertices = {.scratch = &to->scratch, .key_size = sizeof(welded_vertex)},
    };

    TRY(count_triangles(to, welded));

    welded_triangle *triangles = ARENA_ARRAY(&to->scratch, welded_triangle, welded->triangle_count);
    welded_triangle *next = triangles;
    TRY_MEMORY(triangles);

    for (uint32_t i = 0; i < object->mesh_count; i++) {
        const scree_mesh_data *mesh = &object->meshes[i];

        TRY(LIST_RESERVE(&to->scratch, &numbers, mesh->vertex_count));

        for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++)
            TRY(weld_vertex(welded, mesh, vertex, &numbers.items[vertex]));

        for (size_t triangle = 0; triangle < mesh->triangle_count; triangle++, next++) {
            next->material = mesh->materials ? mesh->materials[triangle] : 0;

            for (size_t corner = 0; corner < 3; corner++)
                next->corners[is_mirrored ? 2 - corner : corner] =
                    numbers.items[mesh->indices[3 * triangle + corner]];
        }
    }

    return group_by_material(to, triangles, welded);
}

scree_status weld_objects(writer *to, const export_object *objects, uint32_t count, welded_object **welded)
{
    *welded = ARENA_ARRAY(&to->scratch, welded_object, count);
    TRY_MEMORY(*welded);

    for (uint32_t i = 0; i < count; i++)
        TRY(weld_object(to, &objects[i], &(*welded)[i]));

    return SCREE_OK;
}

scree_status list_used_materials(writer *to, const welded_object *objects, uint32_t count, index_list *used)
{
    bool *is_used = ARENA_ZEROED(&to->scratch, bool, to->material_count);
    TRY_MEMORY(is_used);

    for (uint32_t i = 0; i < count; i++)
        for (uint32_t run = 0; run < objects[i].runs.count && !objects[i].source->is_collider; run++)
            is_used[objects[i].runs.items[run].material] = true;

    for (uint32_t material = 0; material < to->material_count; material++)
        if (is_used[material])
            TRY(LIST_PUSH(&to->scratch, used, material));

    return SCREE_OK;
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
