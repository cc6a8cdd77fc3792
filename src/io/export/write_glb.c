/* Writes binary glTF 2.0. Each object is a node with one mesh, which has a primitive for each material. */

#include "io/export/glb.h"

#include <float.h>

/* Vertices stay in world space where floats hold them exactly. Otherwise the node moves to their middle. */
static double middle_on_axis(const welded_object *object, int axis)
{
    const vec3 *positions = object->positions.keys;
    double low = INFINITY, high = -INFINITY;
    bool exact = true;

    for (size_t i = 0; i < object->positions.count; i++) {
        double value = component(positions[i], axis);

        low = fmin(low, value);
        high = fmax(high, value);
        exact = exact && (float)value == value;
    }

    return exact ? 0 : (float)((low + high) / 2);
}

/* Rounds the pivot to the step of the mesh's coarsest float, so that most vertices are an exact way from it.
 */
static vec3 round_pivot(const export_object *object)
{
    const scree_mesh_data *mesh = &object->meshes[0];
    vec3 local = minus(object->pivot, mesh->origin);
    float largest = FLT_MIN;
    int exponent;

    for (size_t i = 0; i < 3 * (size_t)mesh->vertex_count; i++)
        largest = fmaxf(largest, fabsf(mesh->positions[i]));

    (void)frexpf(largest, &exponent);

    double step = ldexp(1, exponent - FLT_MANT_DIG);
    vec3 steps = {round(local.x / step), round(local.y / step), round(local.z / step)};

    return plus(mesh->origin, scaled(steps, step));
}

/* `owner` is the object that a collider belongs to. */
static scree_status place_object(writer *to, glb_object *object, const glb_object *owner)
{
    const welded_object *welded = object->welded;
    const export_object *source = welded->source;
    const vec3 *positions = welded->positions.keys;
    bool survives = true;

    if (source->is_collider)
        object->pivot = owner->pivot;
    else if (source->has_pivot)
        object->pivot = round_pivot(source);
    else
        object->pivot =
            (vec3){middle_on_axis(welded, 0), middle_on_axis(welded, 1), middle_on_axis(welded, 2)};

    if (source->is_collider || source->has_pivot)
        TRY(survives_rounding(to, welded, object->pivot, &survives));

    object->origin = survives ? object->pivot : source->meshes[0].origin;
    object->bounds = EMPTY_BOX;

    for (uint32_t i = 0; i < welded->positions.count; i++)
        object->bounds = box_with_point(object->bounds, widen(narrow(minus(positions[i], object->origin))));

    return SCREE_OK;
}

static scree_status plan_file(glb_plan *glb, const welded_object *welded, uint32_t count)
{
    writer *to = glb->to;
    glb_object owner = {0};

    for (uint32_t i = 0; i < count; i++) {
        glb_object object = {.welded = &welded[i]};

        if (welded[i].triangle_count == 0)
            continue;

        object.vertex_size = 4U * (3U + (welded[i].uvs.count > 0 ? 2U : 0U) +
                                   (welded[i].normals.count > 0 ? 3U : 0U) + welded[i].has_colors);
        TRY(place_object(to, &object, &owner));
        TRY(LIST_PUSH(&to->scratch, &glb->objects, object));

        glb->binary_size += vertex_bytes_of(&object) + index_bytes_of(&object);
        glb->has_colliders |= welded[i].source->is_collider;
        owner = welded[i].source->is_collider ? owner : object;
    }

    TRY(list_used_materials(to, welded, count, &glb->materials));
    TRY_MEMORY(glb->material_places = ARENA_ARRAY(&to->scratch, uint32_t, to->material_count));

    for (uint32_t i = 0; i < glb->materials.count; i++)
        glb->material_places[glb->materials.items[i]] = i;

    if (glb->objects.count == 0)
        to->images.count = 0;

    for (uint32_t i = 0; i < to->images.count; i++)
        glb->binary_size += padded_to_word(to->images.items[i]->size);

    if (glb->binary_size > INT32_MAX)
        return FAIL(&to->error, SCREE_OUT_OF_RANGE, "the meshes are larger than a GLB's limit of 2 GiB");

    return SCREE_OK;
}

static void write_json(const glb_plan *glb)
{
    output_text(glb->out, "{\"asset\":{\"version\":\"2.0\",\"generator\":\"scree\"},\"scene\":0");

    if (glb->objects.count > 0) {
        describe_geometry(glb);
        describe_materials(glb);
    } else {
        output_text(glb->out, ",\"scenes\":[{}]");
    }

    output_text(glb->out, "}");

    for (uint64_t size = output_size(glb->out); size % 4 != 0; size++)
        output_text(glb->out, " ");
}

static void write_geometry(output *out, const glb_object *object)
{
    const welded_object *welded = object->welded;
    const welded_vertex *vertices = welded->vertices.keys;
    const vec3 *positions = welded->positions.keys;
    const float *uvs = welded->uvs.keys, *normals = welded->normals.keys;

    for (uint32_t i = 0; i < welded->vertices.count; i++) {
        vec3f at = narrow(minus(positions[vertices[i].position], object->origin));
        size_t uv = vertices[i].uv;

        output_binary_floats(out, (float[]){at.x, at.y, at.z}, 3);

        /* glTF's V runs down the texture. */
        if (welded->uvs.count > 0)
            output_binary_floats(out, (float[]){uvs[2 * uv], 1 - uvs[2 * uv + 1]}, 2);

        if (welded->normals.count > 0)
            output_binary_floats(out, &normals[3 * (size_t)vertices[i].normal], 3);

        if (welded->has_colors)
            output_bytes(out, vertices[i].color, sizeof vertices[i].color);
    }

    for (size_t i = 0; i < 3 * (size_t)welded->triangle_count; i++)
        output_word(out, welded->indices[i]);
}

static void write_binary(const glb_plan *glb)
{
    output_word(glb->out, (uint32_t)glb->binary_size);
    output_word(glb->out, GLB_BINARY_CHUNK);

    for (uint32_t i = 0; i < glb->objects.count; i++)
        write_geometry(glb->out, &glb->objects.items[i]);

    for (uint32_t i = 0; i < glb->to->images.count; i++) {
        const scree_texture *image = glb->to->images.items[i];

        output_bytes(glb->out, image->data, image->size);
        output_bytes(glb->out, (uint8_t[4]){0}, (size_t)padded_to_word(image->size) - image->size);
    }
}

static void write_header(output *out, uint64_t file_size, uint64_t json_size)
{
    output_word(out, GLB_MAGIC);
    output_word(out, GLB_VERSION);
    output_word(out, (uint32_t)file_size);
    output_word(out, (uint32_t)json_size);
    output_word(out, GLB_JSON_CHUNK);
}

scree_status write_glb(writer *to, const export_object *objects, uint32_t object_count)
{
    glb_plan glb = {.to = to, .out = &to->out};
    welded_object *welded;

    TRY(weld_objects(to, objects, object_count, &welded));
    TRY(plan_file(&glb, welded, object_count));

    /* The header is written again once the sizes are known. */
    write_header(glb.out, 0, 0);
    write_json(&glb);

    uint64_t json_end = output_size(glb.out);

    if (glb.binary_size > 0)
        write_binary(&glb);

    uint64_t file_size = output_size(glb.out);

    output_rewind(glb.out);
    write_header(glb.out, file_size, json_end - GLB_HEADER_SIZE - GLB_CHUNK_HEADER_SIZE);
    return SCREE_OK;
}
