/* A model's texture, decoded by stb_image and brought to the size of an array's layers. */

#ifndef RENDER_MATERIAL_MODEL_IMAGE_H
#define RENDER_MATERIAL_MODEL_IMAGE_H

#include <scree/io.h>

typedef struct image_size {
    uint32_t width, height;
} image_size;

/* From its header alone. Zero if it is in no known format, or has over 2^26 pixels. */
image_size model_image_measure(const scree_texture *texture);

/* Fills a layer with RGBA bytes, from the top left. If `has_holes`, what is wholly transparent takes the mean
   colour of the rest, so that filtering leaves no fringe. False if the image is damaged. */
bool model_image_decode(const scree_texture *texture, bool has_holes, image_size size, uint8_t *layer);

/* The mean of each channel, from 0 to 1, and made linear if `is_srgb`. False if the image is damaged. */
bool model_image_mean(const scree_texture *texture, bool is_srgb, float mean[3]);

#endif
