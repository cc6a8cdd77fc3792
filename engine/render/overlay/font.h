/* DejaVu Sans, regular and bold, and an atlas of the distance fields of its glyphs (Green 2007).
   A glyph enters the atlas when it is first drawn, so a start pays for nothing that it does not show.
   Lengths are in the atlas's texels, with y up from the baseline. */

#ifndef RENDER_OVERLAY_FONT_H
#define RENDER_OVERLAY_FONT_H

#include "core/heap.h"

enum {
    ATLAS_SIZE = 2048,
    FONT_LINE_HEIGHT = 72,
    FONT_SPREAD = 12, /* of a distance field, each way from the outline */
};

typedef struct font font;

typedef struct glyph {
    float advance;
    int16_t left, top;      /* of its field, from the pen */
    uint16_t width, height; /* of its field; 0 if it has no ink */
    uint16_t atlas_x, atlas_y;
    bool is_measured, is_in_atlas;
    bool is_bold;
} glyph;

typedef struct font_metrics {
    float ascent, x_height;
} font_metrics;

/* The part that is in use: at least one row of ATLAS_SIZE bytes. */
typedef struct font_atlas {
    const uint8_t *texels;
    uint32_t height;
    uint64_t version; /* counted from 1, and higher with each glyph */
} font_atlas;

/* Looks in `folder`, or if that is NULL where the font's packages put it. Returns NULL on failure. */
font *font_open(heap *memory, const char *folder, scree_error *error);
void font_close(font *type);

font_metrics font_get_metrics(const font *type);

/* A character that the font lacks is an empty box. */
glyph *font_find_glyph(font *type, uint32_t character, bool is_bold);

/* What to add to the first one's advance. Both are of one weight. */
float font_kerning(const font *type, const glyph *first, const glyph *second);

/* Puts a glyph in the atlas, unless it has no ink or the atlas is full. */
scree_status font_prepare_glyph(font *type, glyph *shape);

/* Empties the atlas if it was found full. Call it when no glyph's place is being held. */
void font_make_room(font *type);

font_atlas font_get_atlas(const font *type);

#endif
