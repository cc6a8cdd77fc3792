/* Gathers a frame's overlay, for the passes beside this file. */

#include "render/overlay/overlay.h"

#include <stdlib.h>

overlay *overlay_create(render_frame *frame, scree_error *error)
{
    const char *folder = getenv("SCREE_FONT_FOLDER");
    font *type = font_open(frame->memory, folder && *folder ? folder : NULL, error);
    overlay *layer = type ? HEAP_NEW(frame->memory, overlay) : NULL;

    if (!layer) {
        error_explain(error, SCREE_OUT_OF_MEMORY); /* unless the font has said why */
        font_close(type);
        return NULL;
    }

    layer->frame = frame;
    layer->page.type = type;
    return layer;
}

void overlay_destroy(overlay *layer)
{
    if (layer)
        font_close(layer->page.type);

    heap_free(layer);
}

void overlay_begin(overlay *layer)
{
    font *type = layer->page.type;

    *layer = (overlay){.frame = layer->frame, .page = {.type = type, .scratch = &layer->frame->scratch}};
    font_make_room(type);
}

void overlay_add_line(overlay *layer, vec3 from, vec3 to, const line_style *style)
{
    strokes_add(style->on_top ? &layer->top_strokes : &layer->hidden_strokes, layer->frame, from, to, style);
}

/* Each of the number's three bits picks the high side along one axis. */
static vec3 numbered_corner(scree_box box, uint32_t number)
{
    return (vec3){number & 1 ? box.max.x : box.min.x, number & 2 ? box.max.y : box.min.y,
                  number & 4 ? box.max.z : box.min.z};
}

void overlay_add_box_edges(overlay *layer, scree_box box, const line_style *style)
{
    /* A flat box has four edges, each drawn once. */
    vec3 size = box_size(box);
    uint32_t flat_axes = (size.x == 0 ? 1U : 0) | (size.y == 0 ? 2U : 0) | (size.z == 0 ? 4U : 0);

    for (uint32_t corner = 0; corner < 8; corner++)
        for (uint32_t axis = 1; axis < 8; axis *= 2)
            if (!(corner & axis) && !((corner | axis) & flat_axes))
                overlay_add_line(layer, numbered_corner(box, corner), numbered_corner(box, corner | axis),
                                 style);
}

void overlay_add_dot(overlay *layer, vec3 at, const line_style *style)
{
    overlay_add_line(layer, at, at, style);
}

void overlay_add_panel(overlay *layer, const panel_style *style)
{
    frame_check(layer->frame, sheet_add_panel(&layer->page, style));
}

void overlay_add_segment(overlay *layer, scree_vec2 from, scree_vec2 to, const line_style *style)
{
    frame_check(layer->frame, sheet_add_segment(&layer->page, from, to, style));
}

void overlay_add_triangle(overlay *layer, const triangle_style *style)
{
    frame_check(layer->frame, sheet_add_triangle(&layer->page, style));
}

void overlay_add_arc(overlay *layer, const arc_style *style)
{
    frame_check(layer->frame, sheet_add_arc(&layer->page, style));
}

void overlay_add_text(overlay *layer, const char *text, const text_style *style)
{
    frame_check(layer->frame, sheet_add_text(&layer->page, text, style));
}

float overlay_text_width(overlay *layer, const char *text, const text_style *style)
{
    return measure_text(layer->page.type, text, style);
}
