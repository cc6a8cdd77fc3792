/* The JSON of a GLB's nodes, meshes, accessors and views. */

#include "io/export/glb.h"

enum {
    GL_UNSIGNED_BYTE = 5121,
    GL_UNSIGNED_INT = 5125,
    GL_FLOAT = 5126,
    GL_ARRAY_BUFFER = 34962,
    GL_ELEMENT_ARRAY_BUFFER = 34963,

    MOST_ATTRIBUTES = 4,
};

typedef struct attribute {
    const char *name, *type;
    int component;
    uint32_t size;
} attribute;

/* In the order of a vertex. Returns how many there are. */
static uint32_t list_attributes(const welded_object *object, attribute list[MOST_ATTRIBUTES])
{
    uint32_t count = 0;

    list[count++] = (attribute){"POSITION", "VEC3", GL_FLOAT, 12};

    if (object->uvs.count > 0)
        list[count++] = (attribute){"TEXCOORD_0", "VEC2", GL_FLOAT, 8};

    if (object->normals.count > 0)
        list[count++] = (attribute){"NORMAL", "VEC3", GL_FLOAT, 12};

    if (object->has_colors)
        list[count++] = (attribute){"COLOR_0", "VEC4", GL_UNSIGNED_BYTE, 4};

    return count;
}

static void write_vector(output *out, const char *name, vec3 v)
{
    output_format(out, ",\"%s\":[", name);
    output_numbers(out, (double[]){v.x, v.y, v.z}, 3, ",");
    output_text(out, "]");
}

static bool is_collider(const glb_plan *glb, uint32_t index)
{
    return index < glb->objects.count && glb->objects.items[index].welded->source->is_collider;
}

/* Then the mesh is on a child of the node at the pivot. */
static bool is_apart_from_pivot(const glb_object *object)
{
    return taxicab_norm(minus(object->origin, object->pivot)) > 0;
}

/* `spare` is the next node after those that are numbered as the objects are. */
static void describe_top_node(const glb_plan *glb, uint32_t index, uint32_t *spare)
{
    const glb_object *object = &glb->objects.items[index];
    uint32_t children = 0;

    write_vector(glb->out, "translation", plus(object->pivot, object->welded->source->offset));

    if (is_apart_from_pivot(object)) {
        output_format(glb->out, ",\"children\":[%u", (*spare)++);
        children++;
    } else {
        output_format(glb->out, ",\"mesh\":%u", index);
    }

    for (uint32_t i = index + 1; is_collider(glb, i); i++)
        output_format(glb->out, "%s%u", children++ > 0 ? "," : ",\"children\":[", i);

    output_text(glb->out, children > 0 ? "]" : "");
}

static void describe_child_node(const glb_plan *glb, uint32_t index)
{
    const glb_object *object = &glb->objects.items[index];

    output_format(glb->out, ",\"mesh\":%u", index);

    if (is_apart_from_pivot(object))
        write_vector(glb->out, "translation", minus(object->origin, object->pivot));
}

static void describe_nodes(const glb_plan *glb)
{
    const glb_object *objects = glb->objects.items;

    output_text(glb->out, ",\"scenes\":[{\"nodes\":[");

    for (uint32_t i = 0; i < glb->objects.count; i++)
        if (!is_collider(glb, i))
            output_format(glb->out, "%s%u", comma_after_first(i), i);

    output_text(glb->out, "]}],\"nodes\":[");

    for (uint32_t i = 0, spare = glb->objects.count; i < glb->objects.count; i++) {
        output_format(glb->out, "%s{\"name\":\"%s\"", comma_after_first(i), objects[i].welded->source->name);

        if (is_collider(glb, i))
            describe_child_node(glb, i);
        else
            describe_top_node(glb, i, &spare);

        output_text(glb->out, "}");
    }

    for (uint32_t i = 0; i < glb->objects.count; i++) {
        if (!is_collider(glb, i) && is_apart_from_pivot(&objects[i])) {
            output_format(glb->out, ",{\"name\":\"%s_mesh\"", objects[i].welded->source->name);
            describe_child_node(glb, i);
            output_text(glb->out, "}");
        }
    }

    output_text(glb->out, "]");
}

/* Returns how many accessors the mesh has. */
static uint32_t describe_primitives(const glb_plan *glb, const welded_object *object, uint32_t first_accessor)
{
    attribute attributes[MOST_ATTRIBUTES];
    uint32_t attribute_count = list_attributes(object, attributes);

    for (uint32_t run = 0; run < object->runs.count; run++) {
        uint32_t material = object->runs.items[run].material;

        output_format(glb->out, "%s{\"attributes\":{", comma_after_first(run));

        for (uint32_t i = 0; i < attribute_count; i++)
            output_format(glb->out, "%s\"%s\":%u", comma_after_first(i), attributes[i].name,
                          first_accessor + i);

        output_format(glb->out, "},\"indices\":%u,\"material\":%u}", first_accessor + attribute_count + run,
                      object->source->is_collider ? glb->materials.count : glb->material_places[material]);
    }

    return attribute_count + object->runs.count;
}

static void describe_meshes(const glb_plan *glb)
{
    output_text(glb->out, ",\"meshes\":[");

    for (uint32_t i = 0, first_accessor = 0; i < glb->objects.count; i++) {
        const welded_object *object = glb->objects.items[i].welded;

        output_format(glb->out, "%s{\"name\":\"%s\",\"primitives\":[", comma_after_first(i),
                      object->source->name);
        first_accessor += describe_primitives(glb, object, first_accessor);
        output_text(glb->out, "]}");
    }

    output_text(glb->out, "]");
}

static void open_accessor(output *out, uint32_t view, uint32_t offset, uint32_t count, attribute kind)
{
    output_format(
        out, "%s{\"bufferView\":%u,\"byteOffset\":%u,\"componentType\":%d,\"count\":%u,\"type\":\"%s\"%s",
        comma_after_first(view + offset), view, offset, kind.component, count, kind.type,
        kind.component == GL_UNSIGNED_BYTE ? ",\"normalized\":true" : "");
}

static void describe_accessors(output *out, const glb_object *object, uint32_t first_view)
{
    const attribute index = {.type = "SCALAR", .component = GL_UNSIGNED_INT, .size = 4};
    const welded_object *welded = object->welded;
    attribute attributes[MOST_ATTRIBUTES];
    uint32_t attribute_count = list_attributes(welded, attributes);

    for (uint32_t i = 0, offset = 0; i < attribute_count; offset += attributes[i++].size) {
        open_accessor(out, first_view, offset, welded->vertices.count, attributes[i]);

        if (i == 0) {
            write_vector(out, "min", object->bounds.min);
            write_vector(out, "max", object->bounds.max);
        }

        output_text(out, "}");
    }

    for (uint32_t i = 0; i < welded->runs.count; i++) {
        material_run run = welded->runs.items[i];

        open_accessor(out, first_view + 1, 3 * index.size * run.first_triangle, 3 * run.triangle_count,
                      index);
        output_text(out, "}");
    }
}

static void open_view(output *out, uint32_t *offset, uint64_t size)
{
    output_format(out, "%s{\"buffer\":0,\"byteOffset\":%u,\"byteLength\":%u", comma_after_first(*offset),
                  *offset, (uint32_t)size);
    *offset += (uint32_t)padded_to_word(size);
}

static void describe_views(const glb_plan *glb)
{
    uint32_t offset = 0;

    output_format(glb->out, ",\"buffers\":[{\"byteLength\":%u}],\"bufferViews\":[",
                  (uint32_t)glb->binary_size);

    for (uint32_t i = 0; i < glb->objects.count; i++) {
        const glb_object *object = &glb->objects.items[i];

        open_view(glb->out, &offset, vertex_bytes_of(object));
        output_format(glb->out, ",\"byteStride\":%u,\"target\":%d}", object->vertex_size, GL_ARRAY_BUFFER);
        open_view(glb->out, &offset, index_bytes_of(object));
        output_format(glb->out, ",\"target\":%d}", GL_ELEMENT_ARRAY_BUFFER);
    }

    for (uint32_t i = 0; i < glb->to->images.count; i++) {
        open_view(glb->out, &offset, glb->to->images.items[i]->size);
        output_text(glb->out, "}");
    }

    output_text(glb->out, "]");
}

void describe_geometry(const glb_plan *glb)
{
    describe_nodes(glb);
    describe_meshes(glb);
    output_text(glb->out, ",\"accessors\":[");

    for (uint32_t i = 0; i < glb->objects.count; i++)
        describe_accessors(glb->out, &glb->objects.items[i], 2 * i);

    output_text(glb->out, "]");
    describe_views(glb);
}
