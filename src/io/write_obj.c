/* Writes Wavefront OBJ, with the materials' colours in an MTL file beside it. */

#include "io/color.h"
#include "io/weld.h"

#include <math.h>

static const char *file_name_of(const char *path)
{
    for (const char *at = path; *at; at++)
        if (*at == '/' || *at == '\\')
            path = at + 1;

    return path;
}

static scree_status open_library(writer *to)
{
    const char *path = to->out.path;
    size_t length = strlen(path);
    char *library_path = ARENA_ARRAY(&to->scratch, char, length + sizeof ".mtl");
    TRY_MEMORY(library_path);

    memcpy(library_path, path, length + 1);

    if (scree_format_of_path(path, NULL) == SCREE_FORMAT_OBJ)
        length -= strlen(".obj");

    memcpy(library_path + length, ".mtl", sizeof ".mtl");
    return output_open(&to->companion, library_path, &to->scratch, &to->error);
}

static void write_line(output *out, const char *keyword, const double *numbers, size_t count)
{
    output_text(out, keyword);
    output_numbers(out, numbers, count, " ");
    output_text(out, "\n");
}

static void write_material(writer *to, uint32_t material)
{
    uint32_t color = material_color(to->world, material);
    double diffuse[3];

    for (uint32_t channel = RED; channel <= BLUE; channel++)
        diffuse[channel] = round(color_channel(color, channel) * 10000.0 / 255) / 10000;

    output_format(&to->companion, "\nnewmtl material_%u\n", material);
    write_line(&to->companion, "Kd ", diffuse, 3);
    output_text(&to->companion, "Ks 0 0 0\n");
}

/* `first` holds the file's numbers for the object's first position and UV. */
static void write_faces(output *out, const welded_object *object, uint32_t material, welded_vertex first)
{
    const welded_vertex *vertices = object->vertices.keys;
    const uint32_t *corners = &object->indices[3 * (size_t)object->material_starts[material]];

    output_format(out, "usemtl material_%u\n", material);

    for (uint32_t i = 0; i < triangles_of_material(object, material); i++, corners += 3) {
        welded_vertex a = vertices[corners[0]], b = vertices[corners[1]], c = vertices[corners[2]];

        output_format(out, "f %u/%u %u/%u %u/%u\n", first.position + a.position, first.uv + a.uv,
                      first.position + b.position, first.uv + b.uv, first.position + c.position,
                      first.uv + c.uv);
    }
}

static void write_object(output *out, const welded_object *object, welded_vertex first)
{
    const double *positions = object->positions.keys;
    const float *uvs = object->uvs.keys;

    for (size_t i = 0; i < object->positions.count; i++)
        write_line(out, "v ", &positions[3 * i], 3);

    for (size_t i = 0; i < object->uvs.count; i++)
        write_line(out, "vt ", (double[]){uvs[2 * i], uvs[2 * i + 1]}, 2);

    for (uint32_t material = 0; material < SCREE_MAX_MATERIALS; material++)
        if (triangles_of_material(object, material) > 0)
            write_faces(out, object, material, first);
}

scree_status write_obj(writer *to, const export_object *objects, uint32_t object_count)
{
    welded_object *welded;
    welded_vertex first = {1, 1};

    TRY(weld_objects(to, objects, object_count, &welded));
    TRY(open_library(to));

    output_text(&to->companion, "# Written by scree\n");
    output_format(&to->out, "# Written by scree\nmtllib %s\n", file_name_of(to->companion.path));

    for (uint32_t material = 0; material < SCREE_MAX_MATERIALS; material++)
        if (material_is_used(welded, object_count, material))
            write_material(to, material);

    for (uint32_t i = 0; i < object_count; i++) {
        output_format(&to->out, "o %s\n", objects[i].name);
        write_object(&to->out, &welded[i], first);

        first.position += welded[i].positions.count;
        first.uv += welded[i].uvs.count;
    }

    return SCREE_OK;
}
