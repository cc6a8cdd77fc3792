/* Finding a texture's image in a folder. */

#ifndef IO_LEVEL_TEXTURES_H
#define IO_LEVEL_TEXTURES_H

#include "io/image/image_size.h"
#include "io/text.h"

typedef struct texture_image {
    image_size size; /* zero if no image was found */
    byte_span file;  /* in the input's scratch memory */
} texture_image;

/* Fails unless the folder is one. */
scree_status check_texture_folder(input *in, const char *folder);

scree_status find_texture_image(input *in, scree_context *context, const char *folder, text_span name,
                                texture_image *image);

#endif
