/* A frame's text and figures, laid out as quads in the order in which they are to be drawn. */

#ifndef RENDER_OVERLAY_SHEET_H
#define RENDER_OVERLAY_SHEET_H

#include "core/arena.h"
#include "render/description/styles.h"
#include "render/overlay/font.h"

/* As in sheet.frag. Each says what a quad's numbers and its reach are. */
typedef enum quad_kind {
    QUAD_GLYPH,    /* its bounds in the atlas; how far a halo reaches beyond it, or 0 for the glyph itself */
    QUAD_PANEL,    /* its fade; the radius of its corners */
    QUAD_TRIANGLE, /* its corners; by how much it is grown */
    QUAD_ARC,      /* its centre, its middle's direction, its radius and half its sweep; half its width */
} quad_kind;

/* As sheet.vert reads it. */
typedef struct sheet_quad {
    float left, top, right, bottom; /* pixels */
    float numbers[6];
    float reach;
    uint32_t color;
    uint32_t kind;
} sheet_quad;

typedef struct sheet {
    font *type;
    arena *scratch;
    LIST_OF(sheet_quad) quads;
} sheet;

scree_status sheet_add_panel(sheet *page, const panel_style *style);
scree_status sheet_add_segment(sheet *page, scree_vec2 from, scree_vec2 to, const line_style *style);
scree_status sheet_add_triangle(sheet *page, const triangle_style *style);
scree_status sheet_add_arc(sheet *page, const arc_style *style);
scree_status sheet_add_text(sheet *page, const char *text, const text_style *style);

/* Of the widest line. */
float measure_text(font *type, const char *text, const text_style *style);

#endif
