/* It edits by whole characters of UTF-8, and shows the end of a text that is too long for its box. */

#include "game/menu/text_field.h"

#include "core/unicode.h"
#include "platform/input.h"

#include <stdio.h>
#include <string.h>

#define PADDING 7.0

static const char *after_character(const char *text)
{
    do
        text++;
    while (continues_character(*text));

    return text;
}

static void erase_last_character(char *text)
{
    const char *last = text;

    while (*last && *after_character(last))
        last = after_character(last);

    text[last - text] = '\0';
}

static void add_character(game_settings *chosen, text_id which, const char *character)
{
    char longer[TEXT_SIZE + TYPED_SIZE];

    (void)snprintf(longer, sizeof longer, "%s%.*s", chosen->texts[which],
                   (int)(after_character(character) - character), character);
    (void)text_set(chosen, which, longer);
}

bool type_into(game_settings *chosen, text_id which, const char *typed)
{
    char *text = chosen->texts[which], before[TEXT_SIZE];

    memcpy(before, text, TEXT_SIZE);

    for (; *typed; typed = after_character(typed)) {
        if (*typed == TYPED_ERASE_ALL)
            *text = '\0';
        else if (*typed == TYPED_ERASE)
            erase_last_character(text);
        else
            add_character(chosen, which, typed);
    }

    return strcmp(before, text) != 0;
}

void text_as_shown(const game_settings *chosen, text_id which, char shown[TEXT_SIZE])
{
    const char *text = chosen->texts[which];

    if (text_form_of(which)->key) {
        memcpy(shown, text, TEXT_SIZE);
        return;
    }

    for (; *text; text = after_character(text))
        *shown++ = '*';

    *shown = '\0';
}

void paint_text_field(const easel *board, easel_box box, const game_settings *chosen, text_id which,
                      bool has_caret)
{
    scree_vec2 at = {box.x + PADDING, box.y + box.height / 2};
    lettering style = {17, .color = INK_BRIGHT};
    char shown[TEXT_SIZE];
    const char *end = shown;

    text_as_shown(chosen, which, shown);

    while (lettered_width(board, style, end) > box.width - 2 * PADDING)
        end = after_character(end);

    paint_panel(board, box, 2, faded(INK_ACCENT, has_caret ? 0.05 : 0.02));

    if (!*shown)
        paint_text(board, moved(at, 3, 0), (lettering){17, .color = faded(INK_DIM, 0.45)}, "%s",
                   text_form_of(which)->usual);

    double width = paint_text(board, at, style, "%s", end);

    if (has_caret)
        paint_panel(board, (easel_box){at.x + width + 1, box.y + 4, 1.5, box.height - 8}, 0, INK_ACCENT);
}
