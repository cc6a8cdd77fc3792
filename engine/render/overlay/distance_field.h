/* The signed distance field of a glyph's outline. */

#ifndef RENDER_OVERLAY_DISTANCE_FIELD_H
#define RENDER_OVERLAY_DISTANCE_FIELD_H

#include "core/arena.h"

struct FT_Outline_;

/* A rectangle of texels, in rows from the top. One is 0 at `spread` texels outside the outline and beyond,
   and 255 as far inside it. */
typedef struct distance_field {
    uint8_t *texels;
    uint32_t width, height;
    size_t row_size;

    float scale;     /* texels for each unit of the outline */
    float left, top; /* in texels from the outline's origin, with y up */
    float spread;
} distance_field;

scree_status distance_field_fill(const distance_field *field, struct FT_Outline_ *outline, arena *scratch);

#endif
