/* Painting over the picture in units that do not depend on its size. A unit is a pixel at 1280 x 720. Below
   that, units shrink more slowly than the picture, to keep text legible: an easel is always at least
   LEAST_EASEL_WIDTH by LEAST_EASEL_HEIGHT, and a layout must fit into that. */

#ifndef GAME_COMMON_EASEL_H
#define GAME_COMMON_EASEL_H

#include "core/compiler.h"
#include "render/renderer.h"

#define LEAST_EASEL_WIDTH 800.0
#define LEAST_EASEL_HEIGHT 450.0

#define INK_BRIGHT 0xF2F7FFFFU
#define INK_DIM 0xA9B8CCFFU
#define INK_SHADE 0x050912FFU
#define INK_PANE 0x050912E4U /* behind instruments. Blending is linear, so it is clearer than it seems */
#define INK_EDGE 0x050912B0U
#define INK_ACCENT 0x7FE0FFFFU
#define INK_GOLD 0xFFD24AFFU
#define INK_ORE 0xF0A848FFU
#define INK_ALARM 0xFF4B42FFU

typedef struct easel {
    renderer *painter; /* may be NULL while nothing is painted */
    double scale;      /* pixels a unit */
    double width, height;
    double opacity; /* a factor on all that is painted */
} easel;

typedef struct easel_box {
    double x, y, width, height;
} easel_box;

typedef struct lettering {
    double size;
    uint32_t color;
    double anchor; /* the share of the width that lies left of the place */
    bool is_bold;
    double room; /* if not 0, wider text is made smaller to fit */
} lettering;

/* `zoom` enlarges all, where there is room. */
easel easel_of(renderer *painter, uint32_t width, uint32_t height, double zoom);

static inline scree_vec2 moved(scree_vec2 at, double right, double down)
{
    return (scree_vec2){at.x + right, at.y + down};
}

static inline scree_vec2 moved_along(scree_vec2 at, scree_vec2 direction, double distance)
{
    return moved(at, direction.x * distance, direction.y * distance);
}

static inline scree_vec2 middle_of_easel(const easel *board)
{
    return (scree_vec2){board->width / 2, board->height / 2};
}

static inline double clamped_share(double share)
{
    return lesser(greater(share, 0), 1);
}

static inline uint32_t faded(uint32_t color, double opacity)
{
    return (color & 0xFFFFFF00U) | (uint32_t)((color & 0xFF) * clamped_share(opacity));
}

static inline easel faded_easel(const easel *board, double opacity)
{
    easel fainter = *board;

    fainter.opacity *= clamped_share(opacity);
    return fainter;
}

void paint_panel(const easel *board, easel_box box, double rounding, uint32_t color);
void paint_fading_panel(const easel *board, easel_box box, uint32_t color); /* to nothing at its right */
void paint_bar(const easel *board, easel_box box, double share, uint32_t color);
void paint_line(const easel *board, scree_vec2 from, scree_vec2 to, double width, uint32_t color);
void paint_disc(const easel *board, scree_vec2 center, double radius, uint32_t color);

/* A line for each two ends, over a dark edge, by which they show on sunlit rock too. */
void paint_edged_lines(const easel *board, const scree_vec2 *ends, int end_count, double width,
                       uint32_t color);

/* In turns, clockwise from straight up. */
void paint_arc(const easel *board, scree_vec2 center, double radius, double width, double from, double sweep,
               uint32_t color);

/* A triangle whose tip lies `size` along a direction of length 1. */
void paint_arrow(const easel *board, scree_vec2 at, scree_vec2 direction, double size, uint32_t color);

/* The middle of the line's height lies at the place. Returns the width. */
double paint_text(const easel *board, scree_vec2 at, lettering style, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* Breaks it at spaces into lines that fit the style's room. */
void paint_paragraph(const easel *board, scree_vec2 at, lettering style, const char *text);
double paragraph_height(const easel *board, lettering style, const char *text);

double lettered_width(const easel *board, lettering style, const char *text);

#endif
