/* Makes PNG files of every kind from a function of the pixel's place. */

#ifndef IO_SUPPORT_IMAGES_H
#define IO_SUPPORT_IMAGES_H

#include "io/support/files.h"

#include <png.h>

/* Gives 0xRRGGBBAA. Row 0 is the top. A grey or palette image takes the red, cut to its depth. */
typedef uint32_t pixel_source(int x, int y);

typedef struct png_kind {
    int color_type, bit_depth;
    bool interlaced;
    bool black_is_clear; /* by a tRNS chunk */
} png_kind;

#define PLAIN_PNG ((png_kind){PNG_COLOR_TYPE_RGBA, 8, false, false})

test_path write_image(const char *name, int width, int height, pixel_source *pixel, png_kind kind);

#endif
