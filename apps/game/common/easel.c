/* From an easel's units to the renderer's pixels. */

#include "game/common/easel.h"

#include "core/trig.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define USUAL_WIDTH 1280.0
#define USUAL_HEIGHT 720.0
#define LINE_SPACING 1.15
#define EDGE_WIDTH 2.5 /* of both sides together */

enum {
    LINE_SIZE = 256
};

easel easel_of(renderer *painter, uint32_t width, uint32_t height, double zoom)
{
    double across = greater(width, 1), down = greater(height, 1);
    double fit = lesser(across / USUAL_WIDTH, down / USUAL_HEIGHT);
    double largest = lesser(across / LEAST_EASEL_WIDTH, down / LEAST_EASEL_HEIGHT);
    double scale = lesser(zoom * greater(fit, sqrt(fit)), largest);

    return (easel){painter, scale, across / scale, down / scale, 1};
}

static scree_vec2 in_pixels(const easel *board, scree_vec2 at)
{
    return (scree_vec2){at.x * board->scale, at.y * board->scale};
}

/* A thinner line would flicker as it moves. */
static float line_width(const easel *board, double width)
{
    return (float)greater(width * board->scale, 1);
}

/* On whole pixels, so that its edges are sharp. */
static panel_style panel_of(const easel *board, easel_box box, uint32_t color)
{
    double left = round(box.x * board->scale), top = round(box.y * board->scale);

    return (panel_style){.x = (float)left,
                         .y = (float)top,
                         .width = (float)(round((box.x + box.width) * board->scale) - left),
                         .height = (float)greater(round(box.height * board->scale), 1),
                         .color = faded(color, board->opacity)};
}

void paint_panel(const easel *board, easel_box box, double rounding, uint32_t color)
{
    panel_style panel = panel_of(board, box, color);

    panel.corner_radius = (float)(rounding * board->scale);
    draw_panel(board->painter, &panel);
}

void paint_fading_panel(const easel *board, easel_box box, uint32_t color)
{
    panel_style panel = panel_of(board, box, color);

    panel.fade = 1;
    draw_panel(board->painter, &panel);
}

void paint_bar(const easel *board, easel_box box, double share, uint32_t color)
{
    paint_panel(board, box, 1, faded(color, 0.12));
    box.width *= clamped_share(share);
    paint_panel(board, box, 1, color);
}

void paint_line(const easel *board, scree_vec2 from, scree_vec2 to, double width, uint32_t color)
{
    line_style style = {.color = faded(color, board->opacity), .width = line_width(board, width)};

    draw_segment(board->painter, in_pixels(board, from), in_pixels(board, to), &style);
}

void paint_edged_lines(const easel *board, const scree_vec2 *ends, int end_count, double width,
                       uint32_t color)
{
    for (int i = 0; i < end_count; i += 2)
        paint_line(board, ends[i], ends[i + 1], width + EDGE_WIDTH, INK_EDGE);

    for (int i = 0; i < end_count; i += 2)
        paint_line(board, ends[i], ends[i + 1], width, color);
}

void paint_disc(const easel *board, scree_vec2 center, double radius, uint32_t color)
{
    paint_arc(board, center, radius / 2, radius, 0, 1, color);
}

void paint_arc(const easel *board, scree_vec2 center, double radius, double width, double from, double sweep,
               uint32_t color)
{
    draw_arc(board->painter, &(arc_style){.center = in_pixels(board, center),
                                          .radius = (float)(radius * board->scale),
                                          .width = line_width(board, width),
                                          .from = (float)(from * RADIANS_PER_TURN),
                                          .sweep = (float)(sweep * RADIANS_PER_TURN),
                                          .color = faded(color, board->opacity)});
}

void paint_arrow(const easel *board, scree_vec2 at, scree_vec2 direction, double size, uint32_t color)
{
    scree_vec2 across = {-direction.y, direction.x}, base = moved_along(at, direction, -0.6 * size);
    triangle_style arrow = {.corners = {in_pixels(board, moved_along(at, direction, size)),
                                        in_pixels(board, moved_along(base, across, 0.7 * size)),
                                        in_pixels(board, moved_along(base, across, -0.7 * size))},
                            .color = faded(color, board->opacity)};

    draw_triangle(board->painter, &arrow);
}

double lettered_width(const easel *board, lettering style, const char *text)
{
    return text_width(board->painter, text,
                      &(text_style){.size = (float)style.size, .is_bold = style.is_bold});
}

double paint_text(const easel *board, scree_vec2 at, lettering style, const char *format, ...)
{
    char text[LINE_SIZE];
    va_list arguments;

    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    /* A pilot's name must not reach into the line below it. */
    text[strcspn(text, "\n")] = '\0';

    double width = lettered_width(board, style, text);
    double shrink = style.room > 0 && width > style.room ? style.room / width : 1;
    scree_vec2 top = in_pixels(board, moved(at, 0, -style.size * shrink / 2));

    draw_text(board->painter, text,
              &(text_style){.x = (float)top.x,
                            .y = (float)top.y,
                            .size = (float)(style.size * shrink * board->scale),
                            .anchor = (float)style.anchor,
                            .color = faded(style.color, board->opacity),
                            .is_bold = style.is_bold});
    return width * shrink;
}

/* The bytes of as many words as fit, and of one at least. */
static size_t fitting_length(const easel *board, lettering style, const char *text)
{
    size_t length = strcspn(text, " ");

    while (text[length] != '\0') {
        size_t longer = length + 1 + strcspn(text + length + 1, " ");
        char line[LINE_SIZE];

        (void)snprintf(line, sizeof line, "%.*s", (int)longer, text);

        if (lettered_width(board, style, line) > style.room)
            break;

        length = longer;
    }

    return length;
}

void paint_paragraph(const easel *board, scree_vec2 at, lettering style, const char *text)
{
    for (; *text; text += strspn(text, " ")) {
        size_t length = fitting_length(board, style, text);

        paint_text(board, at, style, "%.*s", (int)length, text);
        text += length;
        at.y += LINE_SPACING * style.size;
    }
}

double paragraph_height(const easel *board, lettering style, const char *text)
{
    double height = 0;

    for (; *text; text += strspn(text, " ")) {
        text += fitting_length(board, style, text);
        height += LINE_SPACING * style.size;
    }

    return height;
}
