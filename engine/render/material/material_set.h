/* A set of materials on the GPU: their records, their swatches and their images. */

#ifndef RENDER_MATERIAL_MATERIAL_SET_H
#define RENDER_MATERIAL_MATERIAL_SET_H

#include "render/description/handles.h"
#include "render/description/material_desc.h"
#include "render/frame/frame.h"

/* Returns NULL on failure. */
material_set *materials_create(render_frame *frame, const material_desc *descs, uint32_t count,
                               scree_error *error);

uint32_t material_set_count(const material_set *materials);

/* No other set of the same renderer ever has it. */
uint64_t material_set_id(const material_set *materials);

/* Numbers past the last wrap around. */
bool material_set_is_translucent(const material_set *materials, uint32_t number);
bool material_set_is_hidden(const material_set *materials, uint32_t number);

bool material_set_has_images(const material_set *materials);
bool material_set_has_normal_maps(const material_set *materials);

/* Whether all of its materials are opaque, triplanar and without images, as a terrain's do. */
bool material_set_is_triplanar(const material_set *materials);

/* Whether any opaque material has holes, or is seen from both sides. Such a set needs slower shaders. */
bool material_set_has_cutouts(const material_set *materials);

/* For pipelines of the shading's layout. False after a fault of the frame. */
bool material_set_bind(const material_set *materials, VkCommandBuffer commands);

#endif
