/* What is drawn over the finished picture, in its exact colours: lines and dots, then figures and text. */

#ifndef RENDER_OVERLAY_OVERLAY_H
#define RENDER_OVERLAY_OVERLAY_H

#include "render/overlay/sheet.h"
#include "render/overlay/strokes.h"

typedef struct overlay {
    render_frame *frame;
    stroke_list hidden_strokes; /* by what is in front of them */
    stroke_list top_strokes;
    sheet page;
} overlay;

/* The font is looked for in SCREE_FONT_FOLDER, if the environment has that. Returns NULL on failure. */
overlay *overlay_create(render_frame *frame, scree_error *error);
void overlay_destroy(overlay *layer);

/* Once the frame's scratch memory has been emptied. */
void overlay_begin(overlay *layer);

/* A failure is the frame's fault. */
void overlay_add_line(overlay *layer, vec3 from, vec3 to, const line_style *style);
void overlay_add_box_edges(overlay *layer, scree_box box, const line_style *style);
void overlay_add_dot(overlay *layer, vec3 at, const line_style *style);
void overlay_add_panel(overlay *layer, const panel_style *style);
void overlay_add_segment(overlay *layer, scree_vec2 from, scree_vec2 to, const line_style *style);
void overlay_add_triangle(overlay *layer, const triangle_style *style);
void overlay_add_arc(overlay *layer, const arc_style *style);
void overlay_add_text(overlay *layer, const char *text, const text_style *style);

float overlay_text_width(overlay *layer, const char *text, const text_style *style);

#endif
