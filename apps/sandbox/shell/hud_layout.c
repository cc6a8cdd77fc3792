/* Lays the overlay out. Every length is in lines of text, whose height follows the picture's. */

#include "sandbox/shell/hud.h"

#include "core/unicode.h"

#include <string.h>

#define PANEL_COLOR 0x11161ED0U
#define FAILURE_COLOR 0x8E2420EEU
#define ACCENT_COLOR 0xFFC266FFU
#define BAR_COLOR 0x6FB1FF38U
#define TEXT_COLOR 0xF2F4F7FFU
#define FAINT_COLOR 0xB4BDC9FFU
#define ON_COLOR 0x7DE89AFFU
#define OFF_COLOR 0x4A525EFFU
#define IDLE_TAB_COLOR 0x8A94A2FFU

#define LEAST_LINE 11.0F /* pixels; smaller text cannot be read */
#define LINES_ACROSS 80.0F
#define LINES_DOWN 45.0F
#define MARGIN 0.7F
#define PADDING 0.6F
#define GAP 0.9F
#define ROW 1.08F
#define HEADING_ROW 1.6F
#define LAMP 0.55F /* that shows whether a switch is on */
#define FIGURES_WIDTH 12.0F
#define KEYS_SHARE 0.25F /* of the area, the most that the keys may cover */
#define SCENE_SHARE 0.7F /* of the width, which the figures leave free */

enum {
    MOST_WRAPPED_LINES = 6
};

static const key_help shell_help[] = {
    {"Tab", "next scene"},
    {"Ctrl + S, E", "save, export"},
    {"F2", "next quality"},
    {"F1, Esc", "hide this, quit"},
    {0},
};

typedef struct canvas {
    renderer *painter;
    float width, height;
    float line;  /* pixels */
    float floor; /* the upper panels end above this */
} canvas;

static text_style lettering(const canvas *to, float x, float y, uint32_t color)
{
    return (text_style){.x = floorf(x), .y = floorf(y), .size = to->line, .color = color};
}

static float width_of(const canvas *to, const char *text, bool is_bold)
{
    return text_width(to->painter, text, &(text_style){.size = to->line, .is_bold = is_bold});
}

static void draw_backing(const canvas *to, float x, float y, float width, float height, uint32_t color)
{
    draw_panel(to->painter, &(panel_style){floorf(x), floorf(y), ceilf(width), ceilf(height), 0.4F * to->line,
                                           .color = color});
}

/* How many rows fit in a panel, beneath its heading. */
static uint32_t rows_that_fit(const canvas *to)
{
    float room = to->floor / to->line - MARGIN - 2 * PADDING - HEADING_ROW;
    return room > 0 ? (uint32_t)(room / ROW) : 0;
}

static float panel_height(const canvas *to, uint32_t rows)
{
    return to->line * (2 * PADDING + (rows > 0 ? HEADING_ROW + ROW * (float)rows : 1));
}

/* The keys */

typedef struct key_row {
    key_help text;
    bool is_switch, is_on;
} key_row;

typedef struct key_table {
    key_row rows[64];
    uint32_t count;
    float keys_width, width;
} key_table;

static void add_key_row(const canvas *to, key_table *table, key_row row)
{
    if (table->count == COUNT_OF(table->rows))
        return;

    table->rows[table->count++] = row;
    table->keys_width = fmaxf(table->keys_width, width_of(to, row.text.keys, false) + GAP * to->line);
}

static void add_key_rows(const canvas *to, key_table *table, const key_help *help)
{
    for (; help->keys; help++)
        add_key_row(to, table, (key_row){.text = *help});
}

static key_table list_keys(const canvas *to, const hud *overlay, int32_t shown)
{
    key_table table = {0};

    for (const picture_switch *each = picture_switches; scene_kinds[shown]->has_switches && each->key; each++)
        add_key_row(to, &table, (key_row){{each->key, each->title}, true, overlay->switched_on & each->bit});

    add_key_rows(to, &table, scene_kinds[shown]->help);
    add_key_rows(to, &table, shell_help);

    for (uint32_t i = 0; i < table.count; i++)
        table.width = fmaxf(table.width, table.keys_width + width_of(to, table.rows[i].text.action, false));

    return table;
}

static float tabs_width(const canvas *to)
{
    float width = (SCENE_COUNT - 1) * GAP * to->line;

    for (int i = 0; i < SCENE_COUNT; i++)
        width += width_of(to, scene_kinds[i]->name, true);

    return width;
}

static void draw_tabs(const canvas *to, int32_t shown, float x, float y)
{
    for (int i = 0; i < SCENE_COUNT; i++) {
        text_style style = lettering(to, x, y, i == shown ? TEXT_COLOR : IDLE_TAB_COLOR);
        float width = width_of(to, scene_kinds[i]->name, true);

        style.is_bold = true;
        draw_text(to->painter, scene_kinds[i]->name, &style);

        if (i == shown)
            draw_panel(to->painter,
                       &(panel_style){x, floorf(y + 1.1F * to->line), width, 2, 1, .color = ACCENT_COLOR});

        x += width + GAP * to->line;
    }
}

static void draw_key_row(const canvas *to, const key_row *row, float x, float y, float keys_width)
{
    text_style keys = lettering(to, x, y, ACCENT_COLOR);
    text_style action =
        lettering(to, x + keys_width, y, row->is_switch && !row->is_on ? IDLE_TAB_COLOR : TEXT_COLOR);
    float side = LAMP * to->line;

    draw_text(to->painter, row->text.keys, &keys);
    draw_text(to->painter, row->text.action, &action);

    if (row->is_switch)
        draw_panel(to->painter, &(panel_style){action.x - 2 * side, action.y + (to->line - side) / 2, side,
                                               side, side / 2, .color = row->is_on ? ON_COLOR : OFF_COLOR});
}

/* Just the scenes' names, unless all of the keys fit. Returns the panel's right edge. */
static float draw_keys(const canvas *to, const hud *overlay, int32_t shown)
{
    key_table table = list_keys(to, overlay, shown);
    float corner = MARGIN * to->line, inside = corner + PADDING * to->line;
    float area = table.width * panel_height(to, table.count);

    if (table.count > rows_that_fit(to) || table.width + 2 * inside > to->width ||
        area > KEYS_SHARE * to->width * to->height)
        table = (key_table){0};

    float width = fmaxf(table.width, tabs_width(to)) + 2 * PADDING * to->line;

    if (width + 2 * corner > to->width || corner + panel_height(to, 0) > to->floor)
        return to->width;

    draw_backing(to, corner, corner, width, panel_height(to, table.count), PANEL_COLOR);
    draw_tabs(to, shown, inside, inside);

    for (uint32_t i = 0; i < table.count; i++)
        draw_key_row(to, &table.rows[i], inside, inside + to->line * (HEADING_ROW + ROW * (float)i),
                     table.keys_width);

    return corner + width;
}

/* The figures */

static void draw_figure(const canvas *to, const hud_figure *figure, float left, float y, float width)
{
    float indent = figure->share >= 0 ? PADDING * to->line : 0;
    text_style name = lettering(to, left + indent, y, FAINT_COLOR);
    text_style value = lettering(to, left + width, y, TEXT_COLOR);

    if (figure->share > 0)
        draw_panel(to->painter,
                   &(panel_style){left, floorf(y), width * figure->share, to->line, 2, .color = BAR_COLOR});

    value.anchor = 1;
    draw_text(to->painter, figure->name, &name);
    draw_text(to->painter, figure->value, &value);
}

/* A long name loses its last words, rather than crowd the figures out. */
static void fit_heading(const canvas *to, char *text, float width)
{
    for (char *space; width_of(to, text, true) > width && (space = strrchr(text, ' ')) != NULL;)
        *space = 0;
}

static void draw_figures(const canvas *to, const hud *overlay, float leftmost)
{
    uint32_t rows = overlay->figure_count < rows_that_fit(to) ? overlay->figure_count : rows_that_fit(to);
    float padding = PADDING * to->line, top = MARGIN * to->line, right = to->width - top - padding;
    float room = right - fmaxf(leftmost + padding + top, SCENE_SHARE * to->width);
    char device[DEVICE_SIZE];

    SET_TEXT(device, "%s", overlay->device);
    fit_heading(to, device, room);

    float width = fmaxf(FIGURES_WIDTH * to->line, width_of(to, device, true)), left = right - width;

    if (width > room || rows == 0)
        return;

    text_style heading = lettering(to, left, top + padding, TEXT_COLOR);

    heading.is_bold = true;
    draw_backing(to, left - padding, top, width + 2 * padding, panel_height(to, rows), PANEL_COLOR);
    draw_text(to->painter, device, &heading);

    for (uint32_t i = 0; i < rows; i++)
        draw_figure(to, &overlay->figures[i], left, top + padding + to->line * (HEADING_ROW + ROW * (float)i),
                    width);
}

/* Captions */

/* Copies as much of the text as fits in a width, up to a space if there is one. Returns the rest. */
static const char *take_line(const canvas *to, const char *text, float width, char line[NOTICE_SIZE])
{
    size_t length = strlen(text), whole = length;

    for (memcpy(line, text, length + 1); length > 1 && width_of(to, line, false) > width; line[length] = 0)
        do
            length--;
        while (length > 1 && continues_character(text[length]));

    char *space = strrchr(line, ' ');

    if (length < whole && text[length] != ' ' && space) {
        length = (size_t)(space - line);
        *space = 0;
    }

    return text + length + strspn(text + length, " ");
}

/* In the middle, on the floor, which it raises. */
static void draw_caption(canvas *to, const char *text, uint32_t backing)
{
    char lines[MOST_WRAPPED_LINES][NOTICE_SIZE];
    float padding = PADDING * to->line, width = 0;
    uint32_t count = 0;

    for (; *text && count < MOST_WRAPPED_LINES; count++) {
        text = take_line(to, text, to->width - 2 * (MARGIN * to->line + padding), lines[count]);
        width = fmaxf(width, width_of(to, lines[count], false));
    }

    float height = (float)count * to->line + padding;

    if (count == 0 || height > to->floor)
        return;

    to->floor -= height;
    draw_backing(to, (to->width - width) / 2 - padding, to->floor, width + 2 * padding, height, backing);

    for (uint32_t i = 0; i < count; i++) {
        text_style style =
            lettering(to, to->width / 2, to->floor + padding / 2 + (float)i * to->line, TEXT_COLOR);

        style.anchor = 0.5F;
        draw_text(to->painter, lines[i], &style);
    }

    to->floor -= padding;
}

static void warn_of_dropped_lights(canvas *to, uint32_t count)
{
    char warning[NOTICE_SIZE];

    SET_TEXT(warning, "Too many lights: %u left out", count);
    draw_caption(to, warning, FAILURE_COLOR);
}

void draw_hud(renderer *painter, const hud *overlay, int32_t shown, float width, float height)
{
    float line = fmaxf(LEAST_LINE, floorf(fminf(width / LINES_ACROSS, height / LINES_DOWN)));
    canvas to = {painter, width, height, line, height - MARGIN * line};

    if (!overlay->is_hidden) {
        draw_caption(&to, overlay->status, PANEL_COLOR);
        draw_figures(&to, overlay, draw_keys(&to, overlay, shown));
    }

    if (overlay->dropped_lights > 0)
        warn_of_dropped_lights(&to, overlay->dropped_lights);

    if (overlay->notice_seconds > 0)
        draw_caption(&to, overlay->notice, overlay->notice_is_failure ? FAILURE_COLOR : PANEL_COLOR);
}
