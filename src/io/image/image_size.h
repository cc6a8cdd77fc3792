/* The size of an image, from its header alone. */

#ifndef IO_IMAGE_IMAGE_SIZE_H
#define IO_IMAGE_IMAGE_SIZE_H

#include "io/input.h"

typedef struct image_size {
    uint32_t width, height;
    const char *extension; /* the usual one of its format */
} image_size;

/* Knows PNG, JPEG and BMP by their marks, and TGA, PCX and WAL by `extension`, which is in lower case.
   Returns false if the header is none of those. */
bool measure_image(byte_span file, const char *extension, image_size *size);

#endif
