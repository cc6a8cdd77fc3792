/* Writes binary glTF 2.0. Each object is a node with one mesh, which has a primitive for each material.

   An object has two views of the buffer: its vertices (a position and a UV each) and its indices. Its
   accessors are the positions, the UVs, and then the indices of each primitive. */

#include "io/color.h"
#include "io/weld.h"

#include <math.h>

enum {
    GLB_MAGIC = 0x46546C67,
    GLB_VERSION = 2,
    JSON_CHUNK = 0x4E4F534A,
    BINARY_CHUNK = 0x004E4942,
    HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8,

    GL_UNSIGNED_INT = 5125,
    GL_FLOAT = 5126,
    GL_ARRAY_BUFFER = 34962,
    GL_ELEMENT_ARRAY_BUFFER = 34963,

    POSITION_SIZE = 12,
    VERTEX_SIZE = 20,
    TRIANGLE_SIZE = 12,
};

/* An object that has triangles. glTF allows no empty mesh. */
typedef struct glb_object {
    const char *name;
    const welded_object *welded;
    double translation[3];
    double min[3], max[3]; /* of its floats */
    uint32_t vertex_bytes, index_bytes;
} glb_object;

typedef struct glb_writer {
    output *out;
    LIST_OF(glb_object) objects;
    index_list materials;                          /* those in use */
    uint32_t material_places[SCREE_MAX_MATERIALS]; /* in that list */
    uint64_t binary_size;
} glb_writer;

static void write_word(output *out, uint64_t word)
{
    uint8_t bytes[] = {(uint8_t)word, (uint8_t)(word >> 8), (uint8_t)(word >> 16), (uint8_t)(word >> 24)};

    output_bytes(out, bytes, sizeof bytes);
}

static void write_float(output *out, double number)
{
    float narrow = (float)number;
    uint32_t word;

    memcpy(&word, &narrow, sizeof word);
    write_word(out, word);
}

/* Vertices stay in world space where floats hold them exactly. Otherwise the node moves to their middle. */
static void place_on_axis(glb_object *object, size_t axis)
{
    const double *positions = object->welded->positions.keys;
    double low = positions[axis], high = low;
    bool exact = true;

    for (size_t i = 0; i < object->welded->positions.count; i++) {
        double value = positions[3 * i + axis];

        low = fmin(low, value);
        high = fmax(high, value);
        exact = exact && (float)value == value;
    }

    object->translation[axis] = exact ? 0 : (float)((low + high) / 2);
    object->min[axis] = (float)(low - object->translation[axis]);
    object->max[axis] = (float)(high - object->translation[axis]);
}

static scree_status plan_file(writer *to, glb_writer *glb, const export_object *objects, uint32_t count)
{
    welded_object *welded;
    TRY(weld_objects(to, objects, count, &welded));

    for (uint32_t i = 0; i < count; i++) {
        uint64_t vertex_bytes = (uint64_t)VERTEX_SIZE * welded[i].vertices.count;
        uint64_t index_bytes = (uint64_t)TRIANGLE_SIZE * welded[i].material_starts[SCREE_MAX_MATERIALS];
        glb_object object = {objects[i].name, &welded[i], .vertex_bytes = (uint32_t)vertex_bytes,
                             .index_bytes = (uint32_t)index_bytes};

        if (index_bytes == 0)
            continue;

        for (size_t axis = 0; axis < 3; axis++)
            place_on_axis(&object, axis);

        glb->binary_size += vertex_bytes + index_bytes;
        TRY(LIST_PUSH(&to->scratch, &glb->objects, object));
    }

    for (uint32_t material = 0; material < SCREE_MAX_MATERIALS; material++) {
        glb->material_places[material] = glb->materials.count;

        if (material_is_used(welded, count, material))
            TRY(LIST_PUSH(&to->scratch, &glb->materials, material));
    }

    if (glb->binary_size > INT32_MAX)
        return FAIL(&to->error, SCREE_OUT_OF_RANGE, "the meshes are larger than a GLB's limit of 2 GiB");

    return SCREE_OK;
}

static const char *comma_after_first(uint32_t index)
{
    return index > 0 ? "," : "";
}

static void write_nodes(const glb_writer *glb)
{
    output_text(glb->out, ",\"scene\":0,\"scenes\":[{\"nodes\":[");

    for (uint32_t i = 0; i < glb->objects.count; i++)
        output_format(glb->out, "%s%u", comma_after_first(i), i);

    output_text(glb->out, "]}],\"nodes\":[");

    for (uint32_t i = 0; i < glb->objects.count; i++) {
        output_format(glb->out, "%s{\"name\":\"%s\",\"mesh\":%u,\"translation\":[", comma_after_first(i),
                      glb->objects.items[i].name, i);
        output_numbers(glb->out, glb->objects.items[i].translation, 3, ",");
        output_text(glb->out, "]}");
    }

    output_text(glb->out, "]");
}

static void write_meshes(const glb_writer *glb)
{
    output_text(glb->out, ",\"meshes\":[");

    for (uint32_t i = 0, first_accessor = 0; i < glb->objects.count; i++) {
        const glb_object *object = &glb->objects.items[i];
        uint32_t primitive = 0;

        output_format(glb->out, "%s{\"name\":\"%s\",\"primitives\":[", comma_after_first(i), object->name);

        for (uint32_t material = 0; material < SCREE_MAX_MATERIALS; material++) {
            if (triangles_of_material(object->welded, material) == 0)
                continue;

            output_format(
                glb->out,
                "%s{\"attributes\":{\"POSITION\":%u,\"TEXCOORD_0\":%u},\"indices\":%u,\"material\":%u}",
                comma_after_first(primitive), first_accessor, first_accessor + 1,
                first_accessor + 2 + primitive, glb->material_places[material]);
            primitive++;
        }

        output_text(glb->out, "]}");
        first_accessor += 2 + primitive;
    }

    output_text(glb->out, "]");
}

static void open_accessor(output *out, uint32_t view, uint32_t offset, int component, uint32_t count,
                          const char *type)
{
    output_format(out,
                  "{\"bufferView\":%u,\"byteOffset\":%u,\"componentType\":%d,\"count\":%u,\"type\":\"%s\"",
                  view, offset, component, count, type);
}

static void write_accessors(const glb_writer *glb)
{
    output *out = glb->out;

    output_text(out, ",\"accessors\":[");

    for (uint32_t i = 0; i < glb->objects.count; i++) {
        const glb_object *object = &glb->objects.items[i];
        const welded_object *welded = object->welded;

        output_text(out, comma_after_first(i));
        open_accessor(out, 2 * i, 0, GL_FLOAT, welded->vertices.count, "VEC3");
        output_text(out, ",\"min\":[");
        output_numbers(out, object->min, 3, ",");
        output_text(out, "],\"max\":[");
        output_numbers(out, object->max, 3, ",");
        output_text(out, "]},");
        open_accessor(out, 2 * i, POSITION_SIZE, GL_FLOAT, welded->vertices.count, "VEC2");

        for (uint32_t material = 0; material < SCREE_MAX_MATERIALS; material++) {
            if (triangles_of_material(welded, material) == 0)
                continue;

            output_text(out, "},");
            open_accessor(out, 2 * i + 1, TRIANGLE_SIZE * welded->material_starts[material], GL_UNSIGNED_INT,
                          3 * triangles_of_material(welded, material), "SCALAR");
        }

        output_text(out, "}");
    }

    output_text(out, "]");
}

static void write_views(const glb_writer *glb)
{
    output_format(glb->out, ",\"buffers\":[{\"byteLength\":%u}],\"bufferViews\":[",
                  (uint32_t)glb->binary_size);

    for (uint32_t i = 0, offset = 0; i < glb->objects.count; i++) {
        const glb_object *object = &glb->objects.items[i];

        output_format(glb->out,
                      "%s{\"buffer\":0,\"byteOffset\":%u,\"byteLength\":%u,\"byteStride\":%d,\"target\":%d}",
                      comma_after_first(i), offset, object->vertex_bytes, VERTEX_SIZE, GL_ARRAY_BUFFER);
        offset += object->vertex_bytes;

        output_format(glb->out, ",{\"buffer\":0,\"byteOffset\":%u,\"byteLength\":%u,\"target\":%d}", offset,
                      object->index_bytes, GL_ELEMENT_ARRAY_BUFFER);
        offset += object->index_bytes;
    }

    output_text(glb->out, "]");
}

/* From sRGB, to few enough digits that every libm agrees. */
static double linear_intensity(uint32_t channel)
{
    double encoded = channel / 255.0;
    double linear = encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);

    return round(linear * 1e5) / 1e5;
}

static void write_materials(const glb_writer *glb, const scree_world *world)
{
    output_text(glb->out, ",\"materials\":[");

    for (uint32_t i = 0; i < glb->materials.count; i++) {
        uint32_t color = material_color(world, glb->materials.items[i]);
        double factors[] = {0, 0, 0, 1};

        for (uint32_t channel = RED; channel <= BLUE; channel++)
            factors[channel] = linear_intensity(color_channel(color, channel));

        output_format(glb->out, "%s{\"name\":\"material_%u\",\"pbrMetallicRoughness\":{\"baseColorFactor\":[",
                      comma_after_first(i), glb->materials.items[i]);
        output_numbers(glb->out, factors, 4, ",");
        output_text(glb->out, "],\"metallicFactor\":0}}");
    }

    output_text(glb->out, "]");
}

static void write_json(const glb_writer *glb, const scree_world *world)
{
    output_text(glb->out, "{\"asset\":{\"version\":\"2.0\",\"generator\":\"scree\"}");

    if (glb->objects.count > 0) {
        write_nodes(glb);
        write_meshes(glb);
        write_accessors(glb);
        write_views(glb);
        write_materials(glb, world);
    } else {
        output_text(glb->out, ",\"scene\":0,\"scenes\":[{}]");
    }

    output_text(glb->out, "}");

    for (uint64_t size = output_size(glb->out); size % 4 != 0; size++)
        output_text(glb->out, " ");
}

static void write_geometry(output *out, const glb_object *object)
{
    const welded_vertex *vertices = object->welded->vertices.keys;
    const double *positions = object->welded->positions.keys;
    const float *uvs = object->welded->uvs.keys;

    for (uint32_t i = 0; i < object->welded->vertices.count; i++) {
        const float *uv = &uvs[2 * (size_t)vertices[i].uv];

        for (size_t axis = 0; axis < 3; axis++)
            write_float(out, positions[3 * (size_t)vertices[i].position + axis] - object->translation[axis]);

        /* glTF's V runs down the texture. */
        write_float(out, uv[0]);
        write_float(out, 1.0 - uv[1]);
    }

    for (uint32_t i = 0; i < object->index_bytes / sizeof(uint32_t); i++)
        write_word(out, object->welded->indices[i]);
}

static void write_header(output *out, uint64_t file_size, uint64_t json_size)
{
    write_word(out, GLB_MAGIC);
    write_word(out, GLB_VERSION);
    write_word(out, file_size);
    write_word(out, json_size);
    write_word(out, JSON_CHUNK);
}

scree_status write_glb(writer *to, const export_object *objects, uint32_t object_count)
{
    glb_writer glb = {.out = &to->out};

    TRY(plan_file(to, &glb, objects, object_count));

    /* The header is written again once the sizes are known. */
    write_header(glb.out, 0, 0);
    write_json(&glb, to->world);

    uint64_t json_end = output_size(glb.out);
    uint64_t file_size = json_end + (glb.binary_size > 0 ? CHUNK_HEADER_SIZE + glb.binary_size : 0);

    if (glb.binary_size > 0) {
        write_word(glb.out, glb.binary_size);
        write_word(glb.out, BINARY_CHUNK);
    }

    for (uint32_t i = 0; i < glb.objects.count; i++)
        write_geometry(glb.out, &glb.objects.items[i]);

    output_rewind(glb.out);
    write_header(glb.out, file_size, json_end - HEADER_SIZE - CHUNK_HEADER_SIZE);
    return SCREE_OK;
}
