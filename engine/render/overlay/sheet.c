/* Text is set from left to right with kerning, and with no shaping. In place of hinting, baselines lie
   between rows of pixels, and small text is stretched a little so that the top of an x does too. */

#include "render/overlay/sheet.h"

#include "core/error.h"
#include "core/unicode.h"

#define DEFAULT_TEXT_SIZE 18
#define LARGEST_FITTED_SIZE 32
#define LEAST_HALO_REACH 1.3F /* pixels */
#define HALO_REACH 0.03F      /* further, as a share of the text's size */
#define HALO_OPACITY 0.9

/* Walks along one line. */
typedef struct typesetter {
    font *type;
    bool is_bold;
    const char *next;
    glyph *current;
    float pen; /* texels from the line's start to the current glyph, and in the end to the line's end */
} typesetter;

/* A bad byte gets one mark, together with the bytes that continue it. */
static uint32_t take_character(const char **next)
{
    size_t length;
    uint32_t character = character_at(*next, &length);

    *next += length;

    if (character != NO_CHARACTER)
        return character;

    while (continues_character(**next))
        ++*next;

    return REPLACEMENT_CHARACTER;
}

static typesetter start_line(font *type, const char *line, const text_style *style)
{
    return (typesetter){.type = type, .is_bold = style->is_bold, .next = line};
}

/* False at the end of the line. A control character is a space. */
static bool set_next_glyph(typesetter *setter)
{
    const glyph *before = setter->current;

    if (before)
        setter->pen += before->advance;

    if (*setter->next == '\0' || *setter->next == '\n')
        return false;

    uint32_t character = take_character(&setter->next);

    setter->current = font_find_glyph(setter->type, character < ' ' ? ' ' : character, setter->is_bold);

    if (before)
        setter->pen += font_kerning(setter->type, before, setter->current);

    return true;
}

/* NULL after the last. */
static const char *line_after(const char *line)
{
    const char *end = strchr(line, '\n');

    return end ? end + 1 : NULL;
}

static float size_of_text(const text_style *style)
{
    return style->size == 0 ? DEFAULT_TEXT_SIZE : style->size;
}

static float measure_line(font *type, const char *line, const text_style *style)
{
    typesetter setter = start_line(type, line, style);

    while (set_next_glyph(&setter))
        continue;

    return setter.pen * size_of_text(style) / FONT_LINE_HEIGHT;
}

float measure_text(font *type, const char *text, const text_style *style)
{
    float widest = 0;

    for (const char *line = text; line; line = line_after(line))
        widest = (float)greater(measure_line(type, line, style), widest);

    return widest;
}

/* Pixels for each texel, up and down. */
static float fitted_scale(font_metrics metrics, float size)
{
    float scale = size / FONT_LINE_HEIGHT;
    float rows = floorf(metrics.x_height * scale + 0.6F);

    return size > LARGEST_FITTED_SIZE || rows < 4 ? scale : rows / metrics.x_height;
}

static scree_status add_line(sheet *page, const char *line, float top, const text_style *style)
{
    font_metrics metrics = font_get_metrics(page->type);
    float size = size_of_text(style);
    float across = size / FONT_LINE_HEIGHT, down = fitted_scale(metrics, size);
    float indent = style->anchor == 0 ? 0 : style->anchor * measure_line(page->type, line, style);
    float start = floorf(style->x - indent + 0.5F);
    float baseline = floorf(top + metrics.ascent * across + 0.5F);

    for (typesetter setter = start_line(page->type, line, style); set_next_glyph(&setter);) {
        glyph *shape = setter.current;

        TRY(font_prepare_glyph(page->type, shape));

        if (!shape->is_in_atlas)
            continue;

        sheet_quad quad = {
            .left = start + (setter.pen + shape->left) * across,
            .top = baseline - shape->top * down,
            .right = start + (setter.pen + shape->left + shape->width) * across,
            .bottom = baseline - (shape->top - shape->height) * down,
            .numbers = {shape->atlas_x, shape->atlas_y, (float)(shape->atlas_x + shape->width),
                        (float)(shape->atlas_y + shape->height)},
            .color = style->color ? style->color : 0xFFFFFFFF,
            .kind = QUAD_GLYPH,
        };

        TRY(LIST_PUSH(page->scratch, &page->quads, quad));
    }

    return SCREE_OK;
}

/* Black behind light text, and white behind dark text. */
static uint32_t halo_color(uint32_t color)
{
    uint32_t brightness = (3 * (color >> 24) + 6 * (color >> 16 & 0xFF) + (color >> 8 & 0xFF)) / 10;

    return (brightness < 80 ? 0xFFFFFF00 : 0) | (uint32_t)((color & 0xFF) * HALO_OPACITY);
}

/* Repeats the last quads, and makes halos of the first copies, so that no halo covers a neighbour's ink. */
static scree_status add_halos(sheet *page, uint32_t first, float size)
{
    uint32_t count = page->quads.count - first;

    TRY(LIST_RESERVE(page->scratch, &page->quads, count));

    for (uint32_t i = first; i < first + count; i++) {
        sheet_quad *halo = &page->quads.items[i];

        page->quads.items[page->quads.count++] = *halo;
        halo->color = halo_color(halo->color);
        halo->reach = LEAST_HALO_REACH + HALO_REACH * size;
    }

    return SCREE_OK;
}

scree_status sheet_add_text(sheet *page, const char *text, const text_style *style)
{
    uint32_t first = page->quads.count;
    float size = size_of_text(style), top = style->y;

    for (const char *line = text; line; line = line_after(line)) {
        TRY(add_line(page, line, top, style));
        top += size;
    }

    return add_halos(page, first, size);
}
