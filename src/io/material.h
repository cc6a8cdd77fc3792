/* The rules that a model's material keeps, wherever it comes from, and plain ones. */

#ifndef IO_MATERIAL_H
#define IO_MATERIAL_H

#include "core/arena.h"
#include "core/error.h"
#include "io/color.h"

#include <scree/io.h>

#include <math.h>
#include <string.h>

enum {
    TEXTURE_KINDS = SCREE_TEXTURE_EMISSIVE + 1,
    LONGEST_EXTENSION = 8,
};

typedef LIST_OF(const scree_model_material *) material_list;

static inline bool are_up_to(float most, const float *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!(values[i] >= 0 && values[i] <= most))
            return false;

    return true;
}

/* The extension becomes part of a file's name. */
static inline bool texture_is_valid(const scree_texture *texture)
{
    const char *extension = texture->extension;

    return texture->data && texture->size > 0 && isfinite(texture->strength) && extension &&
           extension[0] == '.' && strlen(extension) <= LONGEST_EXTENSION &&
           strspn(extension + 1, "abcdefghijklmnopqrstuvwxyz0123456789") == strlen(extension + 1);
}

static inline bool material_is_valid(const scree_model_material *material)
{
    const float factors[] = {material->metallic, material->roughness, material->alpha_cutoff};

    for (int kind = 0; kind < TEXTURE_KINDS; kind++)
        if (material->textures[kind] && !texture_is_valid(material->textures[kind]))
            return false;

    return are_up_to(1, material->color, 4) && are_up_to(SCREE_MAX_EMISSIVE, material->emissive, 3) &&
           are_up_to(1, factors, 3) && material->alpha_mode >= SCREE_ALPHA_OPAQUE &&
           material->alpha_mode <= SCREE_ALPHA_BLEND;
}

static inline scree_model_material plain_material(const char *name, uint32_t color)
{
    scree_model_material material = {.name = name, .color[ALPHA] = 1, .roughness = 1};

    for (uint32_t channel = RED; channel <= BLUE; channel++)
        material.color[channel] = (float)linear_from_srgb(color_channel(color, channel) / 255.0);

    return material;
}

/* As the surface of a liquid is, which is seen from below too. */
static inline void make_translucent(scree_model_material *material, float alpha)
{
    material->color[ALPHA] = alpha;
    material->alpha_mode = SCREE_ALPHA_BLEND;
    material->double_sided = true;
}

/* Keeps a copy of the material itself. Its name and textures must be in that memory already. */
static inline scree_status material_list_add(material_list *list, arena *memory,
                                             const scree_model_material *material)
{
    scree_model_material *copy = ARENA_ARRAY(memory, scree_model_material, 1);
    TRY_MEMORY(copy);

    *copy = *material;
    return LIST_PUSH(memory, list, copy);
}

#endif
