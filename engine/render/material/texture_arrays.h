/* The array textures of a material set. Each function also tells the records where their layers are. */

#ifndef RENDER_MATERIAL_TEXTURE_ARRAYS_H
#define RENDER_MATERIAL_TEXTURE_ARRAYS_H

#include "render/frame/frame.h"
#include "render/material/material_record.h"

typedef struct material_list {
    const material_desc *descs;
    material_record *records;
    uint32_t count;
} material_list;

/* The images that hold colours, or else those that hold numbers, all at one size. A material does without one
   that is damaged. */
scree_status image_array_create(render_frame *frame, const material_list *materials, bool of_colors,
                                arena *scratch, gpu_image *array, scree_error *error);

/* The swatches of the materials that have no image. */
scree_status swatch_array_create(render_frame *frame, const material_list *materials, arena *scratch,
                                 gpu_image *array, scree_error *error);

/* One pattern's swatch, as a plain image. */
scree_status swatch_image_create(render_frame *frame, surface_pattern pattern, gpu_image *image,
                                 scree_error *error);

#endif
