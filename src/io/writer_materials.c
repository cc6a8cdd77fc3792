/* The materials that meshes are written with: the caller's, one for the inside, and plain ones for the rest.
 */

#include "core/unicode.h"
#include "io/color.h"
#include "io/writer.h"

#include <stdio.h>

enum {
    LONGEST_NAME = 200,
    NAME_SIZE = LONGEST_NAME + 16, /* with room for a number */
};

#define INSIDE_COLOR 0xC9BBA5FF /* freshly broken stone */

/* The names so far, by their hashes, and for each how many materials have asked for it. */
typedef struct name_register {
    key_table hashes;
    index_list requests;
} name_register;

static scree_status request_name(name_register *names, const char *name, uint32_t *requests)
{
    uint64_t hash = span_hash(span_of(name));
    uint32_t number;

    TRY(key_table_add(&names->hashes, &hash, &number));

    if (number == names->requests.count)
        TRY(LIST_PUSH(names->hashes.scratch, &names->requests, 0));

    *requests = ++names->requests.items[number];
    return SCREE_OK;
}

/* Adds a number to a name that is taken. */
static scree_status make_distinct(name_register *names, char name[NAME_SIZE])
{
    size_t length = strlen(name);

    for (;;) {
        uint32_t requests;

        name[length] = '\0';
        TRY(request_name(names, name, &requests));

        if (requests > 1) {
            (void)snprintf(name + length, NAME_SIZE - length, "_%u", requests);
            TRY(request_name(names, name, &requests));
        }

        if (requests == 1)
            return SCREE_OK;
    }
}

static scree_status settle_name(writer *to, name_register *names, uint32_t number)
{
    const char *wanted = to->materials[number].name;
    char *name = ARENA_ARRAY(&to->scratch, char, NAME_SIZE);
    TRY_MEMORY(name);

    if (wanted && *wanted)
        (void)snprintf(name, LONGEST_NAME + 1, "%s", wanted);
    else
        (void)snprintf(name, NAME_SIZE, "material_%u", number);

    make_printable(name, to->format == SCREE_FORMAT_OBJ ? " #\\" : "\"\\", '_');
    to->materials[number].name = name;
    return make_distinct(names, name);
}

uint32_t writer_image_number(const writer *to, const scree_texture *texture)
{
    return key_table_find(&to->image_numbers, &texture->data);
}

static scree_status add_image(writer *to, const scree_texture *texture)
{
    uint32_t number;

    TRY(key_table_add(&to->image_numbers, &texture->data, &number));
    return number < to->images.count ? SCREE_OK : LIST_PUSH(&to->scratch, &to->images, texture);
}

static bool format_holds(const writer *to, int32_t kind, const scree_texture *texture)
{
    if (to->format == SCREE_FORMAT_GLB)
        return strcmp(texture->extension, ".png") == 0 || strcmp(texture->extension, ".jpg") == 0;

    return to->format != SCREE_FORMAT_OBJ ||
           (kind != SCREE_TEXTURE_METALLIC_ROUGHNESS && kind != SCREE_TEXTURE_OCCLUSION);
}

static scree_status take_material(writer *to, uint32_t number, const scree_model_material *given)
{
    if (!given || !material_is_valid(given))
        return FAIL(&to->error, SCREE_INVALID_ARGUMENT,
                    "material %u is NULL, has a number out of range, or has an incomplete texture", number);

    to->materials[number] = *given;

    for (int32_t kind = 0; kind < TEXTURE_KINDS; kind++) {
        const scree_texture *texture = given->textures[kind];

        if (texture && !format_holds(to, kind, texture)) {
            report_warning(to->report, NO_ELEMENT, "%s, so one is left out",
                           to->format == SCREE_FORMAT_GLB
                               ? "a GLB holds only textures in PNG and JPEG"
                               : "an MTL has no texture of occlusion, or of metal with roughness");
            to->materials[number].textures[kind] = NULL;
        } else if (texture) {
            TRY(add_image(to, texture));
        }
    }

    return SCREE_OK;
}

/* Takes the given materials, and makes the rest plain. Their names are yet to be settled. */
static scree_status take_materials(writer *to, const scree_model_material *const *given, uint32_t count,
                                   uint32_t most)
{
    if (count > most || (count > 0 && !given))
        return FAIL(&to->error, SCREE_INVALID_ARGUMENT, "the materials are NULL, or more than %u", most);

    TRY_MEMORY(to->materials = ARENA_ARRAY(&to->scratch, scree_model_material, to->material_count));

    for (uint32_t i = 0; i < count; i++)
        TRY(take_material(to, i, given[i]));

    for (uint32_t i = count; i < to->material_count; i++)
        to->materials[i] = plain_material(NULL, material_color(to->world, i));

    return SCREE_OK;
}

static scree_status settle_names(writer *to)
{
    name_register names = {.hashes = {.scratch = &to->scratch, .key_size = sizeof(uint64_t)}};

    for (uint32_t i = 0; i < to->material_count; i++)
        TRY(settle_name(to, &names, i));

    return SCREE_OK;
}

scree_status writer_set_materials(writer *to, const scree_model_material *const *given, uint32_t count)
{
    to->material_count = SCREE_MAX_MATERIALS;
    TRY(take_materials(to, given, count, SCREE_MAX_MATERIALS));

    if (count > 0 && count < SCREE_MAX_MATERIALS)
        to->materials[count] = plain_material("inside", INSIDE_COLOR);

    return settle_names(to);
}

scree_status writer_set_level_materials(writer *to, const scree_model_material *const *given, uint32_t count,
                                        uint32_t used)
{
    to->material_count = count > used ? count : used;
    TRY(take_materials(to, given, count, SCREE_MAX_FACE_MATERIALS));

    for (uint32_t i = count; i < to->material_count; i++) {
        uint32_t alpha = color_channel(material_color(to->world, i), ALPHA);

        if (alpha < UINT8_MAX)
            make_translucent(&to->materials[i], (float)alpha / UINT8_MAX);
    }

    return settle_names(to);
}
