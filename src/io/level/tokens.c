/* No specification says what a Quake map's tokens are, so this takes what the editors write. */

#include "io/level/tokens.h"

#include <math.h>

enum {
    MOST_DIGITS = 18,
    EXPONENT_CAP = 100000,
    END_OF_DOS_FILE = 0x1A,
};

static bool is_blank(char c)
{
    return is_space(c) || c == END_OF_DOS_FILE;
}

static void skip_blanks(token_reader *tokens)
{
    /* The end of the last line does not begin another. */
    for (; is_blank(*tokens->at); tokens->at++)
        tokens->line += tokens->at[0] == '\n' && tokens->at[1] != '\0';
}

static void move_to(token_reader *tokens, const char *place)
{
    for (; tokens->at < place; tokens->at++)
        tokens->line += *tokens->at == '\n';
}

char peek_token(token_reader *tokens)
{
    for (;;) {
        skip_blanks(tokens);

        const char *at = tokens->at;
        const char *block_end = NULL;

        if (at[0] == '/' && at[1] == '*' && !tokens->has_no_comment_end) {
            block_end = strstr(at + 2, "*/");
            tokens->has_no_comment_end = !block_end;
        }

        if (block_end)
            move_to(tokens, block_end + 2);
        else if (at[0] == ';' || at[0] == '#' || (at[0] == '/' && at[1] == '/'))
            tokens->at += strcspn(at, "\n");
        else
            return *at;
    }
}

bool take_mark(token_reader *tokens, char mark)
{
    bool is_next = peek_token(tokens) == mark;

    tokens->at += is_next;
    return is_next;
}

scree_status expected_token(token_reader *tokens, const char *wanted)
{
    peek_token(tokens);
    return input_expected(tokens->in, tokens->line, tokens->at, wanted);
}

scree_status expect_mark(token_reader *tokens, char mark)
{
    return take_mark(tokens, mark) ? SCREE_OK : expected_token(tokens, (char[]){'`', mark, '`', '\0'});
}

/* Some editors write \" for a quote, and others end a folder's name with \ and then the string.
   What follows tells which: after a string comes the end of the line, a brace, a comment or another string.
 */
static bool ends_string(const char *quote)
{
    if (quote[-1] != '\\')
        return true;

    const char *next = quote + 1 + strspn(quote + 1, " \t");

    if (*next == '"')
        return next > quote + 1 && next[1] != '\0' && !is_blank(next[1]);

    return *next == '\0' || *next == '\n' || *next == '{' || *next == '}' ||
           (next[0] == '/' && next[1] == '/');
}

scree_status read_string(token_reader *tokens, text_span *text)
{
    if (peek_token(tokens) != '"')
        return expected_token(tokens, "a string in quotes");

    const char *start = tokens->at + 1;
    const char *end = strchr(start, '"');

    while (end && !ends_string(end))
        end = strchr(end + 1, '"');

    if (!end)
        return FAIL_AT(&tokens->in->error, SCREE_BAD_DATA, tokens->line, "a string has no closing quote");

    *text = (text_span){start, (size_t)(end - start)};
    move_to(tokens, end + 1);
    return SCREE_OK;
}

scree_status read_name(token_reader *tokens, text_span *name)
{
    skip_blanks(tokens);

    if (*tokens->at == '"')
        return read_string(tokens, name);

    *name = token_at(tokens->at);
    tokens->at += name->length;
    return name->length > 0 ? SCREE_OK : expected_token(tokens, "a texture's name");
}

text_span take_word(token_reader *tokens)
{
    peek_token(tokens);

    const char *start = tokens->at;

    while (is_letter(*tokens->at) || is_digit(*tokens->at) || *tokens->at == '_')
        tokens->at++;

    return (text_span){start, (size_t)(tokens->at - start)};
}

static bool ends_number(const char *at)
{
    return is_blank(*at) || *at == '\0' || strchr("()[]}", *at) ||
           (at[0] == '/' && (at[1] == '/' || at[1] == '*'));
}

/* Takes nan, -nan(ind), inf, 1.#QNAN and the like, and numbers beyond all doubles. */
static bool take_non_number(token_reader *tokens)
{
    const char *start = tokens->at + (*tokens->at == '-' || *tokens->at == '+');
    text_span word = {start, strcspn(start, " \t\n)]}")};
    bool is_named = span_is(word, "nan") || span_is(word, "inf") || span_is(word, "infinity") ||
                    span_starts_with(word, "1.#");
    double number;

    if (span_starts_with(word, "nan(") && start[word.length] == ')') {
        tokens->at = start + word.length + 1;
        return true;
    }

    bool overflows = is_digit(*start) && strspn(start, "0123456789.eE+-") == word.length &&
                     !scan_number(&(const char *){start}, &number);

    if (is_named || overflows)
        tokens->at = start + word.length;

    return is_named || overflows;
}

bool take_number(token_reader *tokens, double *number)
{
    char first = peek_token(tokens);
    const char *end = tokens->at;

    if (scan_number(&end, number) && ends_number(end)) {
        tokens->at = end;
        return true;
    }

    *number = NAN;
    return first != '(' && take_non_number(tokens);
}

scree_status read_numbers(token_reader *tokens, double *numbers, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (!take_number(tokens, &numbers[i]))
            return expected_token(tokens, "a number");

    return SCREE_OK;
}

/* The number digits * 10^exponent. It keeps one digit more than a decimal does, to round by. */
typedef struct long_decimal {
    uint64_t digits;
    int64_t exponent;
    int count; /* of digits, from the first that is not 0 */
} long_decimal;

static const char *scan_digits(const char *at, bool is_fraction, long_decimal *number)
{
    for (; is_digit(*at); at++) {
        if (number->count > MOST_DIGITS) {
            number->exponent += !is_fraction;
            continue;
        }

        number->digits = 10 * number->digits + (uint64_t)(*at - '0');
        number->count += number->digits > 0;
        number->exponent -= is_fraction;
    }

    return at;
}

/* Returns what follows the number, which has no sign. */
static const char *scan_long_decimal(const char *at, long_decimal *number)
{
    at = scan_digits(at, false, number);

    if (*at == '.')
        at = scan_digits(at + 1, true, number);

    if (lower_case(*at) != 'e')
        return at;

    const char *end = at + 1 + (at[1] == '+' || at[1] == '-');
    int64_t exponent = 0;

    if (!is_digit(*end))
        return at;

    for (; is_digit(*end); end++)
        if (exponent < EXPONENT_CAP)
            exponent = 10 * exponent + (*end - '0');

    number->exponent += at[1] == '-' ? -exponent : exponent;
    return end;
}

/* Rounds half away from zero. Returns false if the whole part is too long. */
static bool shorten(long_decimal number, scree_decimal *result)
{
    uint64_t dropped = 0;

    if (number.digits == 0 || number.count + number.exponent < -SCREE_MAX_DECIMAL_PLACES)
        return true;

    if (number.count + number.exponent > MOST_DIGITS)
        return false;

    for (; number.count > MOST_DIGITS || number.exponent < -SCREE_MAX_DECIMAL_PLACES; number.count--) {
        dropped = number.digits % 10;
        number.digits /= 10;
        number.exponent++;
    }

    number.digits += dropped >= 5;

    for (; number.exponent > 0; number.exponent--)
        number.digits *= 10;

    for (; number.exponent < 0 && number.digits % 10 == 0; number.exponent++)
        number.digits /= 10;

    *result = (scree_decimal){(int64_t)number.digits, (uint32_t)-number.exponent};
    return true;
}

scree_status read_decimal(token_reader *tokens, scree_decimal *number, bool *fits)
{
    char sign = peek_token(tokens);
    const char *start = tokens->at + (sign == '-' || sign == '+');
    long_decimal size = {0};
    const char *end = scan_long_decimal(start, &size);

    *number = (scree_decimal){0};

    if (!is_digit(start[*start == '.']) || !ends_number(end)) {
        *fits = false;
        return take_non_number(tokens) ? SCREE_OK : expected_token(tokens, "a number");
    }

    *fits = shorten(size, number) && *fits;
    number->digits *= sign == '-' ? -1 : 1;
    tokens->at = end;
    return SCREE_OK;
}
