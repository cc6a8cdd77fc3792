/* A material as the shaders get it. shaders/common/material.glsl has the same in GLSL. */

#ifndef RENDER_MATERIAL_MATERIAL_RECORD_H
#define RENDER_MATERIAL_MATERIAL_RECORD_H

#include "core/error.h"
#include "render/description/material_desc.h"

enum {
    MATERIAL_HAS_SWATCH = 1,
    MATERIAL_HAS_IMAGE = 2,
    MATERIAL_IS_TRIPLANAR = 4,
    MATERIAL_RIPPLES = 8,
    MATERIAL_IS_TRANSLUCENT = 16,
    MATERIAL_IS_TWO_SIDED = 32,
    MATERIAL_CLAMPS_U = 64,
    MATERIAL_CLAMPS_V = 128,
    MATERIAL_MIRRORS_U = 256,
    MATERIAL_MIRRORS_V = 512,
    MATERIAL_IS_PIXELATED = 1024,
    MATERIAL_IS_HIDDEN = 2048,
};

typedef struct material_record {
    float color[4];
    float accent[3], broad_accent;
    float emission[3], cutoff; /* what has less alpha is not drawn */
    float roughness, metallic, accent_roughness, accent_metallic;

    /* Of the swatch, and of the broad one that is laid over it. */
    float repeats, broad_repeats;
    float layer, broad_layer;

    float image_size[2]; /* as its file has it */
    float image_layer;
    uint32_t flags;
} material_record;

/* All but the layers and what has to do with its image. `number` is for the error's message. */
scree_status material_record_from(const material_desc *desc, uint32_t number, material_record *record,
                                  scree_error *error);

/* Gives it an image, in place of any swatch. */
void material_record_set_image(material_record *record, const scree_texture *texture, uint32_t layer);

#endif
