/* Decodes a PNG of any kind into rows of 8-bit RGBA, one row at a time. */

#ifndef IO_IMAGE_PNG_ROWS_H
#define IO_IMAGE_PNG_ROWS_H

#include "io/input.h"

typedef struct png_header {
    uint32_t width, height;
    bool has_alpha; /* a channel or a tRNS chunk, whether or not any pixel makes use of it */
    bool is_deep;   /* 16 bits a channel */
} png_header;

/* Gets each row in turn, from the top. */
typedef scree_status row_visitor(void *user, const uint8_t *pixels);

/* Fills in the header, and then visits the rows unless `visit` is NULL. */
scree_status decode_png(input *in, png_header *header, row_visitor *visit, void *user);

/* The same, but the channels of a deep image have two bytes each, the high one first. */
scree_status decode_png_in_full_depth(input *in, png_header *header, row_visitor *visit, void *user);

#endif
