/* Writes Wavefront OBJ. Beside it go an MTL file, the textures, and a second OBJ for any colliders. */

#include "io/color.h"
#include "io/export/weld.h"
#include "io/path.h"

/* An OBJ file, and how many of each kind of line it has so far. */
typedef struct obj_file {
    output *out;
    uint32_t positions, uvs, normals;
} obj_file;

static text_span stem_of(const writer *to)
{
    return scree_path_get_format(to->path, NULL) == SCREE_FORMAT_OBJ ? path_stem(to->path)
                                                                     : span_of(to->path);
}

/* The stem of a file that a line of text will name. Puts `_` for what would end that line or begin a comment,
   for the characters in `unwanted`, and for a first one that would be dropped or taken for an option. */
static char *citable_stem(writer *to, const char *unwanted)
{
    char *stem = path_join(&to->scratch, stem_of(to), "");

    if (!stem)
        return NULL;

    char *name = stem + (path_file_name(stem) - stem);

    for (char *at = name; *at; at++) {
        bool begins_comment = *at == '#' && (at == name || at[-1] == ' ');

        if ((uint8_t)*at < ' ' || begins_comment || strchr(unwanted, *at) ||
            (at == name && strchr(" -", *at)))
            *at = '_';
    }

    return stem;
}

static void write_line(output *out, const char *keyword, const float *numbers, size_t count)
{
    output_text(out, keyword);
    output_floats(out, numbers, count, " ");
    output_text(out, "\n");
}

static void write_color(output *out, const char *keyword, const float *linear)
{
    float encoded[3];

    for (uint32_t channel = RED; channel <= BLUE; channel++)
        encoded[channel] = (float)srgb_from_linear(linear[channel]);

    write_line(out, keyword, encoded, 3);
}

/* Many readers end a texture's name at a space. */
static scree_status write_images(writer *to, const char **names)
{
    const char *stem = citable_stem(to, " ");
    TRY_MEMORY(stem);

    for (uint32_t i = 0; i < to->images.count; i++) {
        const scree_texture *image = to->images.items[i];
        char ending[NUMBER_TEXT_SIZE];
        output *out;

        (void)snprintf(ending, sizeof ending, "_texture_%u%s", i, image->extension);
        TRY(writer_add_companion(to, span_of(stem), ending, &out));
        output_bytes(out, image->data, image->size);
        TRY(output_close(out, &to->error));
        names[i] = path_file_name(out->path);
    }

    return SCREE_OK;
}

static void write_material(writer *to, output *out, const scree_model_material *material, const char **images)
{
    static const char *const map_keywords[TEXTURE_KINDS] = {[SCREE_TEXTURE_COLOR] = "map_Kd",
                                                            [SCREE_TEXTURE_NORMAL] = "norm",
                                                            [SCREE_TEXTURE_EMISSIVE] = "map_Ke"};

    output_format(out, "\nnewmtl %s\n", material->name);
    write_color(out, "Kd ", material->color);
    output_text(out, "Ks 0 0 0\n");

    if (material->emissive[RED] + material->emissive[GREEN] + material->emissive[BLUE] > 0)
        write_color(out, "Ke ", material->emissive);

    if (material->alpha_mode == SCREE_ALPHA_BLEND)
        write_line(out, "d ", &material->color[ALPHA], 1);

    if (material->metallic != 0 || material->roughness != 1) {
        write_line(out, "Pm ", &material->metallic, 1);
        write_line(out, "Pr ", &material->roughness, 1);
    }

    for (int kind = 0; kind < TEXTURE_KINDS; kind++) {
        const scree_texture *texture = material->textures[kind];

        if (texture)
            output_format(out, "%s %s%s\n", map_keywords[kind],
                          texture->clamp_u && texture->clamp_v ? "-clamp on " : "",
                          images[writer_image_number(to, texture)]);
    }
}

static scree_status write_library(writer *to, const welded_object *objects, uint32_t object_count)
{
    const char **images = ARENA_ARRAY(&to->scratch, const char *, to->images.count);
    const char *stem = citable_stem(to, "");
    index_list used = {0};
    output *library;

    TRY_MEMORY(images);
    TRY_MEMORY(stem);
    TRY(list_used_materials(to, objects, object_count, &used));
    TRY(write_images(to, images));
    TRY(writer_add_companion(to, span_of(stem), ".mtl", &library));

    output_text(library, "# Written by scree\n");
    output_format(&to->out, "# Written by scree\nmtllib %s\n", path_file_name(library->path));

    for (uint32_t i = 0; i < used.count; i++)
        write_material(to, library, &to->materials[used.items[i]], images);

    return SCREE_OK;
}

/* A colour belongs to a position in OBJ, so each has that of its first vertex. */
static void write_positions(output *out, const welded_object *object)
{
    const welded_vertex *vertices = object->vertices.keys;
    const vec3 *positions = object->positions.keys;

    for (uint32_t i = 0, next = 0; i < object->vertices.count; i++) {
        if (vertices[i].position != next)
            continue;

        vec3 at = plus(positions[next++], object->source->offset);

        output_text(out, "v ");
        output_numbers(out, (double[]){at.x, at.y, at.z}, 3, " ");

        for (uint32_t channel = RED; object->has_colors && channel <= BLUE; channel++) {
            output_text(out, " ");
            output_number(out, round(vertices[i].color[channel] * 1000.0 / 255) / 1000);
        }

        output_text(out, "\n");
    }
}

static void write_faces(const obj_file *file, const welded_object *object, material_run run)
{
    const welded_vertex *vertices = object->vertices.keys;
    const uint32_t *corners = &object->indices[3 * (size_t)run.first_triangle];

    for (uint32_t i = 0; i < 3 * run.triangle_count; i++) {
        welded_vertex vertex = vertices[corners[i]];

        output_format(file->out, "%s %u", i % 3 == 0 ? "f" : "", file->positions + vertex.position + 1);

        if (object->uvs.count > 0)
            output_format(file->out, "/%u", file->uvs + vertex.uv + 1);

        if (object->normals.count > 0)
            output_format(file->out, "%s/%u", object->uvs.count > 0 ? "" : "/",
                          file->normals + vertex.normal + 1);

        if (i % 3 == 2)
            output_text(file->out, "\n");
    }
}

static void write_object(const writer *to, obj_file *file, const welded_object *object)
{
    const float *uvs = object->uvs.keys, *normals = object->normals.keys;

    output_format(file->out, "o %s\n", object->source->name);
    write_positions(file->out, object);

    for (size_t i = 0; i < object->uvs.count; i++)
        write_line(file->out, "vt ", &uvs[2 * i], 2);

    for (size_t i = 0; i < object->normals.count; i++)
        write_line(file->out, "vn ", &normals[3 * i], 3);

    for (uint32_t i = 0; i < object->runs.count; i++) {
        material_run run = object->runs.items[i];

        if (!object->source->is_collider)
            output_format(file->out, "usemtl %s\n", to->materials[run.material].name);

        write_faces(file, object, run);
    }

    file->positions += object->positions.count;
    file->uvs += object->uvs.count;
    file->normals += object->normals.count;
}

scree_status write_obj(writer *to, const export_object *objects, uint32_t object_count)
{
    welded_object *welded;
    obj_file meshes = {.out = &to->out}, colliders = {0};

    TRY(weld_objects(to, objects, object_count, &welded));
    TRY(write_library(to, welded, object_count));

    for (uint32_t i = 0; i < object_count; i++) {
        if (objects[i].is_collider && !colliders.out)
            TRY(writer_add_companion(to, stem_of(to), ".colliders.obj", &colliders.out));

        write_object(to, objects[i].is_collider ? &colliders : &meshes, &welded[i]);
    }

    return SCREE_OK;
}
