/* An image of a material, from a model's file or an app's pixels, brought to the size of an array's layers.
 */

#ifndef RENDER_MATERIAL_MATERIAL_IMAGE_H
#define RENDER_MATERIAL_MATERIAL_IMAGE_H

#include "core/arena.h"
#include "render/description/material_desc.h"

#define IMAGE_PIXEL_LIMIT (1 << 26)

/* In the order of shaders/common/material.glsl. The first two hold colours, and the others numbers. */
typedef enum image_role {
    COLOR_IMAGE,
    GLOW_IMAGE,
    FINISH_IMAGE,
    NORMAL_IMAGE,
    OCCLUSION_IMAGE,
    IMAGE_ROLE_COUNT,
} image_role;

typedef struct image_size {
    uint32_t width, height;
} image_size;

typedef struct material_image {
    scree_texture texture;
    image_size size; /* zero if there is none, or its file is in no known format or has too many pixels */
    bool is_given;
    bool is_decoded; /* the texture's data are pixels, and not a file */
    bool is_srgb;
    bool has_holes;
} material_image;

static inline bool holds_colors(image_role role)
{
    return role <= GLOW_IMAGE;
}

/* NULL if it has none. */
const material_map *own_map_of(const material_desc *desc, image_role role);

/* It reads no more than a file's header. */
material_image material_image_of(const material_desc *desc, image_role role);

/* Whether the two would fill their layers alike. */
bool material_image_equals(const material_image *one, const material_image *other);

/* Fills a layer with RGBA bytes, from the top left. Holes take the mean colour of the rest, so that filtering
   leaves no fringe. It also gives the linear means of three channels. A damaged file is
   SCREE_INVALID_ARGUMENT. */
scree_status material_image_decode(const material_image *image, image_size size, arena *scratch,
                                   uint8_t *layer, float mean[3]);

#endif
