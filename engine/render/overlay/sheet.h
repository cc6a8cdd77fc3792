/* A frame's text and panels, laid out as quads in the order in which they are to be drawn. */

#ifndef RENDER_OVERLAY_SHEET_H
#define RENDER_OVERLAY_SHEET_H

#include "core/arena.h"
#include "render/description/styles.h"
#include "render/overlay/font.h"

/* As sheet.vert reads it. */
typedef struct sheet_quad {
    float left, top, right, bottom; /* pixels */
    uint16_t field[4];              /* the same in the atlas; zero for a panel */
    uint32_t color;
    float rounding; /* pixels: the radius of a panel's corners, or how far a halo reaches beyond its glyph */
} sheet_quad;

typedef struct sheet {
    font *type;
    arena *scratch;
    LIST_OF(sheet_quad) quads;
} sheet;

scree_status sheet_add_panel(sheet *page, const panel_style *style);
scree_status sheet_add_text(sheet *page, const char *text, const text_style *style);

/* Of the widest line. */
float measure_text(font *type, const char *text, const text_style *style);

#endif
