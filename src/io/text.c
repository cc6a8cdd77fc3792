/* Spans of text, and the words in them. */

#include "io/text.h"

#include "core/random.h"

#include <string.h>

text_span span_of(const char *text)
{
    return (text_span){text, strlen(text)};
}

text_span span_trim(text_span span)
{
    while (span.length > 0 && is_space(span.start[0]))
        span = (text_span){span.start + 1, span.length - 1};

    while (span.length > 0 && is_space(span.start[span.length - 1]))
        span.length--;

    return span;
}

bool span_starts_with(text_span span, const char *word)
{
    for (size_t i = 0; word[i]; i++)
        if (i == span.length || lower_case(span.start[i]) != word[i])
            return false;

    return true;
}

bool span_ends_with(text_span span, const char *word)
{
    size_t length = strlen(word);

    return span.length >= length &&
           span_starts_with((text_span){span.start + span.length - length, length}, word);
}

bool span_is(text_span span, const char *word)
{
    return span.length == strlen(word) && span_starts_with(span, word);
}

uint64_t span_hash(text_span span)
{
    uint64_t hash = span.length;

    for (size_t i = 0; i < span.length; i++)
        hash = scramble(hash ^ (uint8_t)span.start[i]);

    return hash;
}

text_span token_at(const char *text)
{
    size_t length = 0;

    while (text[length] && !is_space(text[length]))
        length++;

    return (text_span){text, length};
}

bool scan_char(const char **cursor, char wanted)
{
    *cursor = skip_space(*cursor);
    if (**cursor != wanted)
        return false;

    ++*cursor;
    return true;
}

text_span scan_word(const char **cursor)
{
    text_span word = {skip_space(*cursor), 0};

    while (is_letter(word.start[word.length]))
        word.length++;

    *cursor = word.start + word.length;
    return word;
}
