/* A material as the shaders get it. shaders/common/material.glsl has the same in GLSL. */

#ifndef RENDER_MATERIAL_MATERIAL_RECORD_H
#define RENDER_MATERIAL_MATERIAL_RECORD_H

#include "core/error.h"
#include "render/material/material_image.h"

enum {
    MATERIAL_HAS_SWATCH = 1,
    MATERIAL_IS_TRIPLANAR = 2,
    MATERIAL_RIPPLES = 4,
    MATERIAL_IS_TRANSLUCENT = 8,
    MATERIAL_IS_TWO_SIDED = 16,
    MATERIAL_IS_HIDDEN = 32,

    MATERIAL_IMAGES_SHIFT = 8, /* from here on, a bit for each role in which it has an image */
};

enum {
    IMAGE_CLAMPS_U = 1,
    IMAGE_CLAMPS_V = 2,
    IMAGE_MIRRORS_U = 4,
    IMAGE_MIRRORS_V = 8,
    IMAGE_IS_PIXELATED = 16,
};

typedef struct image_record {
    uint16_t flags, layer;
    uint16_t width, height; /* as it was given, if that fits */
} image_record;

typedef struct material_record {
    float color[4];
    float accent[3], broad_accent;
    float emission[3], cutoff; /* what has less alpha is not drawn */
    float roughness, metallic, accent_roughness, accent_metallic;

    /* Of the swatch, and of the broad one that is laid over it. */
    float repeats, broad_repeats;
    float layer, broad_layer;

    /* What the images multiply. The numbers above have their means in them, for where they are not sampled.
     */
    float mapped_emission[3];
    uint32_t flags;
    float mapped_roughness, mapped_metallic;

    image_record images[IMAGE_ROLE_COUNT];
    float image_repeats, normal_scale, occlusion_strength, padding;
} material_record;

static inline uint32_t flag_of_image(image_role role)
{
    return 1U << (MATERIAL_IMAGES_SHIFT + role);
}

/* All but the layers and what has to do with its images. `number` is for the error's message. */
scree_status material_record_from(const material_desc *desc, uint32_t number, material_record *record,
                                  scree_error *error);

/* An image of its colour takes the place of any swatch. */
void material_record_set_image(material_record *record, image_role role, const material_image *image,
                               uint32_t layer, const float mean[3]);

/* For one that cannot be had: nothing is left glowing all over, or all metal, for want of it. */
void material_record_lose_image(material_record *record, image_role role);

#endif
