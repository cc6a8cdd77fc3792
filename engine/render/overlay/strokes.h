/* Lines and dots of the world, as strokes on the screen. A dot is a stroke of no length. */

#ifndef RENDER_OVERLAY_STROKES_H
#define RENDER_OVERLAY_STROKES_H

#include "render/description/styles.h"
#include "render/frame/frame.h"

/* As stroke.vert reads it. The ends are pixels from the top left, and depth. */
typedef struct screen_stroke {
    vec3f from;
    uint32_t color;
    vec3f to;
    float width;
} screen_stroke;

typedef struct stroke_block {
    gpu_span span;
    uint32_t count, capacity;
} stroke_block;

/* Strokes go straight to memory that the GPU reads, in blocks of growing size. Zeroed is empty. */
typedef LIST_OF(stroke_block) stroke_list;

/* Leaves out what is not in view, or too far off for doubles. A failure is the frame's fault. */
void strokes_add(stroke_list *strokes, render_frame *frame, vec3 from, vec3 to, const line_style *style);

#endif
