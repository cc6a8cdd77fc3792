/* CSS is split at its punctuation, passing over comments, strings and whatever stands in brackets. */

#include "io/svg/css.h"

#include <string.h>

static text_span span_after(text_span text, size_t count)
{
    count = count < text.length ? count : text.length;
    return (text_span){text.start + count, text.length - count};
}

/* Of the comment, the string or the escape that begins the text, or else 1. */
static size_t token_length(text_span text)
{
    char first = text.start[0];
    size_t length = 1;

    if (span_starts_with(text, "/*")) {
        for (length = 2; length < text.length && !span_starts_with(span_after(text, length), "*/");)
            length++;

        length += 2;
    } else if (first == '"' || first == '\'') {
        while (length < text.length && text.start[length] != first)
            length += text.start[length] == '\\' ? 2 : 1;

        length++;
    } else if (first == '\\') {
        length++;
    }

    return length < text.length ? length : text.length;
}

/* Without the white space and the comments at either end. */
static text_span strip(text_span text)
{
    text_span kept = {text.start, 0};

    while (text.length > 0) {
        size_t length = token_length(text);

        if (!is_space(text.start[0]) && !span_starts_with(text, "/*")) {
            kept.start = kept.length > 0 ? kept.start : text.start;
            kept.length = (size_t)(text.start - kept.start) + length;
        }

        text = span_after(text, length);
    }

    return kept;
}

/* Takes what lies before the first of `stops` outside brackets. Returns that stop, or 0 if none came. */
static char take_until(text_span *cursor, const char *stops, text_span *taken)
{
    text_span rest = *cursor;
    size_t depth = 0;

    while (rest.length > 0 && (depth > 0 || !strchr(stops, rest.start[0]))) {
        if (strchr("([{", rest.start[0]))
            depth++;
        else if (depth > 0 && strchr(")]}", rest.start[0]))
            depth--;

        rest = span_after(rest, token_length(rest));
    }

    *taken = strip((text_span){cursor->start, cursor->length - rest.length});
    *cursor = span_after(rest, 1);

    if (rest.length == 0)
        return 0;

    return rest.start[0];
}

bool css_next_rule(text_span *cursor, css_rule *rule)
{
    *rule = (css_rule){.declarations = span_of("")};

    char stop = take_until(cursor, "{;", &rule->selectors);

    if (stop == '{')
        take_until(cursor, "}", &rule->declarations);

    return stop != 0;
}

bool css_next_selector(text_span *cursor, text_span *selector)
{
    return take_until(cursor, ",", selector) != 0 || selector->length > 0;
}

bool css_next_declaration(text_span *cursor, css_declaration *declaration)
{
    text_span text;

    if (take_until(cursor, ";", &text) == 0 && text.length == 0)
        return false;

    if (take_until(&text, ":", &declaration->name) == 0)
        declaration->name.length = 0;

    take_until(&text, "!", &declaration->value);
    declaration->important = span_is(strip(text), "important");
    return true;
}

static bool is_name_character(char c)
{
    return is_letter(c) || is_digit(c) || c == '-' || c == '_' || (unsigned char)c >= 0x80;
}

static text_span take_name(text_span *cursor)
{
    text_span name = {cursor->start, 0};

    while (name.length < cursor->length && is_name_character(name.start[name.length]))
        name.length++;

    *cursor = span_after(*cursor, name.length);
    return name;
}

bool css_parse_selector(text_span text, css_selector *selector)
{
    if (text.length == 0)
        return false;

    *selector = (css_selector){.element = take_name(&text)};

    if (selector->element.length == 0 && span_starts_with(text, "*"))
        text = span_after(text, 1);

    if (span_starts_with(text, ".") || span_starts_with(text, "#")) {
        selector->mark = text.start[0];
        text = span_after(text, 1);
        selector->label = take_name(&text);
    }

    return text.length == 0 && (selector->mark == 0 || selector->label.length > 0);
}
