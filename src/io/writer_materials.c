/* The materials that meshes are written with: the caller's, one for the inside, and plain ones for the rest.
 */

#include "io/color.h"
#include "io/writer.h"

#include <stdio.h>

enum {
    LONGEST_NAME = 200,
    NAME_SIZE = LONGEST_NAME + 16, /* with room for a number */
};

#define INSIDE_COLOR 0xC9BBA5FF /* freshly broken stone */

/* The length of the UTF-8 character at `text`, or 0 if it is none. */
static size_t character_length(const uint8_t *text)
{
    if (text[0] < 0x80)
        return 1;

    size_t length = 2 + (size_t)(text[0] >= 0xE0) + (size_t)(text[0] >= 0xF0);
    uint32_t code = text[0] & (0x7FU >> length);

    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xC0) != 0x80)
            return 0;

        code = code << 6 | (text[i] & 0x3FU);
    }

    const uint32_t lowest[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    bool is_surrogate = code >= 0xD800 && code < 0xE000;

    return text[0] >= 0xC0 && text[0] < 0xF8 && code >= lowest[length] && code < 0x110000 && !is_surrogate
               ? length
               : 0;
}

static void copy_plainly(char *copy, const char *name, const char *unwanted)
{
    size_t at = 0;

    while (name[at] && at < LONGEST_NAME) {
        size_t length = character_length((const uint8_t *)name + at);
        bool is_plain = length > 0 && (uint8_t)name[at] >= ' ' && !strchr(unwanted, name[at]);

        memcpy(copy + at, is_plain ? name + at : "_", is_plain ? length : 1);
        at += is_plain ? length : 1;
    }

    copy[at] = '\0';
}

static bool name_is_taken(const writer *to, uint32_t number, const char *name)
{
    for (uint32_t i = 0; i < number; i++)
        if (strcmp(to->materials[i].name, name) == 0)
            return true;

    return false;
}

static scree_status settle_name(writer *to, uint32_t number)
{
    const char *wanted = to->materials[number].name;
    char *name = ARENA_ARRAY(&to->scratch, char, NAME_SIZE);
    TRY_MEMORY(name);

    if (wanted && *wanted)
        copy_plainly(name, wanted, to->format == SCREE_FORMAT_OBJ ? " #\\" : "\"\\");
    else
        (void)snprintf(name, NAME_SIZE, "material_%u", number);

    size_t length = strlen(name);

    for (uint32_t attempt = 2; name_is_taken(to, number, name); attempt++)
        (void)snprintf(name + length, NAME_SIZE - length, "_%u", attempt);

    to->materials[number].name = name;
    return SCREE_OK;
}

static scree_model_material plain_material(const char *name, uint32_t color)
{
    scree_model_material material = {.name = name, .color[ALPHA] = 1, .roughness = 1};

    for (uint32_t channel = RED; channel <= BLUE; channel++)
        material.color[channel] = (float)linear_from_srgb(color_channel(color, channel) / 255.0);

    return material;
}

uint32_t writer_image_number(const writer *to, const scree_texture *texture)
{
    uint32_t number = 0;

    while (number < to->images.count && to->images.items[number]->data != texture->data)
        number++;

    return number;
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
        } else if (texture && writer_image_number(to, texture) == to->images.count) {
            TRY(LIST_PUSH(&to->scratch, &to->images, texture));
        }
    }

    return SCREE_OK;
}

scree_status writer_set_materials(writer *to, const scree_model_material *const *given, uint32_t count)
{
    if (count > SCREE_MAX_MATERIALS || (count > 0 && !given))
        return FAIL(&to->error, SCREE_INVALID_ARGUMENT, "the materials are NULL, or more than %d",
                    SCREE_MAX_MATERIALS);

    TRY_MEMORY(to->materials = ARENA_ARRAY(&to->scratch, scree_model_material, SCREE_MAX_MATERIALS));

    for (uint32_t i = 0; i < SCREE_MAX_MATERIALS; i++) {
        if (i < count)
            TRY(take_material(to, i, given[i]));
        else if (i == count && count > 0)
            to->materials[i] = plain_material("inside", INSIDE_COLOR);
        else
            to->materials[i] = plain_material(NULL, material_color(to->world, i));

        TRY(settle_name(to, i));
    }

    return SCREE_OK;
}
