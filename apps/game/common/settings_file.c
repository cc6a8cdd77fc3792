/* The settings as text: a `key = value` a line, in any order and case, with comments after a `#`. A value
   that is a text is all the rest of its line. */

#include "game/common/settings.h"

#include "core/error.h"
#include "core/unicode.h"
#include "program/whole_file.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    LARGEST_SETTINGS = 16384, /* bytes */
    LONGEST_WORD = 24,        /* that a message quotes */
};

typedef struct phrase {
    char text[160];
} phrase;

typedef struct settings_reader {
    const char *path;
    game_settings *chosen;
    int line;
    int lines_given[SETTING_COUNT], text_lines_given[TEXT_COUNT]; /* where each was found, or 0 */
    scree_error *error;
} settings_reader;

/* Adds to a list such as "a, b or c". */
static void list_word(phrase *list, const char *word, bool is_last)
{
    size_t length = strlen(list->text);
    const char *joint = is_last ? " or " : ", ";

    (void)snprintf(list->text + length, sizeof list->text - length, "%s%s", length > 0 ? joint : "", word);
}

static phrase allowed_values(setting_id which)
{
    const setting_form *form = setting_form_of(which);
    phrase allowed = {0};

    if (form->unit)
        (void)snprintf(allowed.text, sizeof allowed.text, "a whole number from %d%s to %d%s", form->least,
                       form->unit, form->most, form->unit);
    else
        for (int value = form->least; value <= form->most; value++)
            list_word(&allowed, setting_spelled(which, value).text, value == form->most);

    return allowed;
}

static scree_status refuse_line(const settings_reader *reader, const char *wanted, const char *found)
{
    phrase shown = {"nothing"};

    if (*found)
        (void)snprintf(shown.text, sizeof shown.text, "\"%.*s\"", LONGEST_WORD, found);

    return FAIL_AT(reader->error, SCREE_BAD_DATA, reader->line, "%s: line %d: expected %s, but found %s",
                   reader->path, reader->line, wanted, shown.text);
}

static char *trimmed(char *text)
{
    size_t length = strlen(text);

    while (length > 0 && isspace((unsigned char)text[length - 1]))
        text[--length] = '\0';

    return text + strspn(text, " \t");
}

static bool is_same_word(const char *a, const char *b)
{
    for (; *a && tolower((unsigned char)*a) == tolower((unsigned char)*b); a++)
        b++;

    return *a == *b;
}

/* A number may leave its unit out. */
static bool spells_value(char *text, setting_id which, int value)
{
    const char *unit = setting_form_of(which)->unit;
    char *end;

    if (!unit)
        return is_same_word(text, setting_spelled(which, value).text);

    return strtol(text, &end, 10) == value && end != text && (!*end || strcmp(trimmed(end), unit) == 0);
}

static scree_status check_not_given(const settings_reader *reader, const char *key, int line_given)
{
    if (line_given == 0)
        return SCREE_OK;

    return FAIL_AT(reader->error, SCREE_BAD_DATA, reader->line, "%s: line %d: %s is already set in line %d",
                   reader->path, reader->line, key, line_given);
}

static scree_status read_text(settings_reader *reader, text_id which, const char *text)
{
    const text_form *form = text_form_of(which);
    phrase wanted;

    TRY(check_not_given(reader, form->key, reader->text_lines_given[which]));

    if (text_set(reader->chosen, which, text)) {
        reader->text_lines_given[which] = reader->line;
        return SCREE_OK;
    }

    (void)snprintf(wanted.text, sizeof wanted.text, "%s of at most %zu bytes", form->noun, form->longest);
    return refuse_line(reader, wanted.text, text);
}

static char *uncommented(char *text)
{
    text[strcspn(text, "#")] = '\0';
    return trimmed(text);
}

static scree_status read_value(settings_reader *reader, setting_id which, char *text)
{
    const setting_form *form = setting_form_of(which);

    TRY(check_not_given(reader, form->key, reader->lines_given[which]));

    for (int value = form->least; value <= form->most; value++)
        if (spells_value(text, which, value)) {
            setting_set(reader->chosen, which, value);
            reader->lines_given[which] = reader->line;
            return SCREE_OK;
        }

    return refuse_line(reader, allowed_values(which).text, text);
}

static scree_status read_line(settings_reader *reader, char *line, size_t length)
{
    if (memchr(line, '\0', length))
        return FAIL_AT(reader->error, SCREE_BAD_DATA, reader->line, "%s: line %d: this is not text in UTF-8",
                       reader->path, reader->line);

    char *equals = line + strcspn(line, "=#");
    phrase keys = {0};

    if (*equals != '=')
        return *uncommented(line) ? refuse_line(reader, "\"key = value\"", trimmed(line)) : SCREE_OK;

    *equals = '\0';

    for (text_id which = 0; which < TEXT_COUNT; which++) {
        const char *key = text_form_of(which)->key;

        if (key && is_same_word(trimmed(line), key))
            return read_text(reader, which, trimmed(equals + 1));

        if (key)
            list_word(&keys, key, false);
    }

    for (setting_id which = 0; which < SETTING_COUNT; which++) {
        if (is_same_word(trimmed(line), setting_form_of(which)->key))
            return read_value(reader, which, uncommented(equals + 1));

        list_word(&keys, setting_form_of(which)->key, which == SETTING_COUNT - 1);
    }

    return refuse_line(reader, keys.text, trimmed(line));
}

/* It goes on after a bad line, so that one slip does not cost the other settings. */
static scree_status read_lines(settings_reader *reader, char *text, const char *end)
{
    scree_status status = SCREE_OK;

    while (text < end) {
        size_t length = 0;

        while (text + length < end && text[length] != '\n')
            length++;

        text[length] = '\0';
        reader->line++;

        if (read_line(reader, text, length) != SCREE_OK)
            status = SCREE_BAD_DATA;

        text += length + 1;
    }

    return status;
}

scree_status settings_read(const char *path, game_settings *chosen, scree_error *error)
{
    settings_reader reader = {.path = path, .chosen = chosen, .error = error};
    struct stat found;
    void *bytes;
    size_t size;

    *chosen = usual_settings();

    if (stat(path, &found) != 0 && errno == ENOENT)
        return SCREE_OK;

    TRY(read_whole_file(path, LARGEST_SETTINGS, &bytes, &size, error));

    char text[2 * LARGEST_SETTINGS];
    size_t length = decode_text(bytes, size, text);

    free(bytes);
    return read_lines(&reader, text, text + length);
}

scree_status settings_write(const char *path, const game_settings *chosen, scree_error *error)
{
    char text[LARGEST_SETTINGS] =
        "# The settings of scree-game, which writes this file anew when they change.\n";

    for (setting_id which = 0; which < SETTING_COUNT; which++) {
        size_t length = strlen(text);

        (void)snprintf(text + length, sizeof text - length, "%-11s = %-12s # %s\n",
                       setting_form_of(which)->key, setting_spelled(which, setting_get(chosen, which)).text,
                       allowed_values(which).text);
    }

    for (text_id which = 0; which < TEXT_COUNT; which++) {
        const char *key = text_form_of(which)->key;
        size_t length = strlen(text);

        if (key)
            (void)snprintf(text + length, sizeof text - length, "%-11s = %s\n", key, chosen->texts[which]);
    }

    return write_whole_file(path, text, strlen(text), error);
}
