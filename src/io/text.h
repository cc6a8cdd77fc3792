/* Words and numbers in text, read and written without regard to the locale.
   A scan_ function skips white space, and moves its cursor past what it matched. If it finds no match, the
   cursor stays on the first character that is not white space. Text ends with a NUL. */

#ifndef IO_TEXT_H
#define IO_TEXT_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct text_span {
    const char *start;
    size_t length;
} text_span;

enum {
    NUMBER_TEXT_SIZE = 32,
    LONGEST_QUOTE = 40,
};

/* The two arguments of a "%.*s" that quotes a span in a message. */
#define QUOTE(span) (int)((span).length < LONGEST_QUOTE ? (span).length : LONGEST_QUOTE), (span).start

static inline bool is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline int lower_case(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

static inline bool is_letter(char c)
{
    return lower_case(c) >= 'a' && lower_case(c) <= 'z';
}

static inline const char *skip_space(const char *text)
{
    while (is_space(*text))
        text++;

    return text;
}

text_span span_of(const char *text);
text_span span_trim(text_span span);

/* These ignore case. `word` is in lower case. */
bool span_is(text_span span, const char *word);
bool span_starts_with(text_span span, const char *word);
bool span_ends_with(text_span span, const char *word);

/* Stands for a name in a table. */
uint64_t span_hash(text_span span);

/* What lies between `text` and the next white space. */
text_span token_at(const char *text);

bool scan_char(const char **cursor, char wanted);

/* A run of letters, which may be empty. */
text_span scan_word(const char **cursor);

/* A decimal number, correctly rounded. One that overflows is no match. */
bool scan_number(const char **cursor, double *number);

/* Write a number, with the digits that it takes to read back the same. Return the length. */
size_t format_number(char text[NUMBER_TEXT_SIZE], double number);
size_t format_float(char text[NUMBER_TEXT_SIZE], float number);

/* A whole number from 0 up to, but not including, the limit. */
static inline bool is_count(double value, double limit)
{
    return value >= 0 && value < limit && value == floor(value);
}

#endif
