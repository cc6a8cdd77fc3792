/* Numbers in text. The locale decides only how strtod and printf spell the decimal point, so numbers go to
   strtod without one ("125e-2"), and only the digits and the exponent are taken from printf. */

#include "io/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    KEPT_DIGITS = 64,        /* far more than can tell two doubles apart in a real file */
    EXPONENT_CAP = 100000,   /* beyond any double */
    EXACT_DIGITS = 15,       /* this many digits are an exact double */
    EXACT_POWERS = 22,       /* and so are the powers of ten up to this one */
    ROUND_TRIP_DIGITS = 17,  /* enough for any double */
    SHORT_FLOAT_DIGITS = 6,  /* a float holds any decimal of this length */
    FLOAT_DIGITS = 9,        /* enough for any float */
    PLAIN_ZEROS_AT_MOST = 6, /* numbers that need more padding are written with an exponent */
};

/* A number without its sign: the digits, read as an integer, times a power of ten. */
typedef struct decimal {
    char digits[KEPT_DIGITS];
    int count;
    int exponent;
} decimal;

static double decimal_value(const decimal *number)
{
    if (number->count > EXACT_DIGITS || abs(number->exponent) > EXACT_POWERS) {
        char text[KEPT_DIGITS + NUMBER_TEXT_SIZE];

        (void)snprintf(text, sizeof text, "0%.*se%d", number->count, number->digits, number->exponent);
        return strtod(text, NULL);
    }

    /* Both factors are exact, so the one operation on them rounds correctly (Clinger 1990). */
    double whole = 0;
    double power = 1;

    for (int i = 0; i < number->count; i++)
        whole = whole * 10 + (number->digits[i] - '0');

    for (int i = 0; i < abs(number->exponent); i++)
        power *= 10;

    return number->exponent < 0 ? whole / power : whole * power;
}

static const char *read_digits(const char *at, bool is_fraction, decimal *number)
{
    for (; is_digit(*at); at++) {
        if (number->count == KEPT_DIGITS) {
            number->exponent += !is_fraction;
            continue;
        }

        if (number->count > 0 || *at != '0')
            number->digits[number->count++] = *at;

        number->exponent -= is_fraction;
    }

    return at;
}

/* An `e` without digits is not part of the number: it may begin a unit, as in "2em". */
static const char *read_exponent(const char *start, decimal *number)
{
    if (lower_case(*start) != 'e')
        return start;

    const char *at = start + 1 + (start[1] == '+' || start[1] == '-');
    if (!is_digit(*at))
        return start;

    int exponent = 0;

    for (; is_digit(*at); at++)
        if (exponent < EXPONENT_CAP)
            exponent = exponent * 10 + (*at - '0');

    number->exponent += start[1] == '-' ? -exponent : exponent;
    return at;
}

bool scan_number(const char **cursor, double *number)
{
    const char *start = *cursor = skip_space(*cursor);
    const char *at = start + (*start == '+' || *start == '-');

    if (!is_digit(at[0]) && !(at[0] == '.' && is_digit(at[1])))
        return false;

    decimal read = {0};
    at = read_digits(at, false, &read);

    if (*at == '.')
        at = read_digits(at + 1, true, &read);

    at = read_exponent(at, &read);

    double size = decimal_value(&read);
    if (!isfinite(size))
        return false;

    *number = *start == '-' ? -size : size;
    *cursor = at;
    return true;
}

/* Most of what is written lies on a map's default grid, where the exact decimal is a product of integers. */
static bool decimal_on_grid(double size, decimal *number)
{
    const uint64_t step = 9765625; /* 1/1024, in units of 10^-10 */
    double steps = size * 1024;

    if (steps >= 0x1p30 || steps != floor(steps))
        return false;

    uint64_t whole = (uint64_t)steps * step;
    *number = (decimal){.count = 1, .exponent = -10};

    for (uint64_t rest = whole / 10; rest > 0; rest /= 10)
        number->count++;

    for (int i = number->count; i-- > 0; whole /= 10)
        number->digits[i] = (char)('0' + whole % 10);

    return true;
}

static void decimal_rounded(double size, int digit_count, decimal *number)
{
    char text[2 * NUMBER_TEXT_SIZE];
    const char *at = text;

    (void)snprintf(text, sizeof text, "%.*e", digit_count - 1, size);
    *number = (decimal){.exponent = 1 - digit_count};

    for (; *at != 'e'; at++)
        if (is_digit(*at))
            number->digits[number->count++] = *at;

    read_exponent(at, number);
}

static decimal decimal_of(double size)
{
    decimal number;

    if (!decimal_on_grid(size, &number)) {
        int digit_count = EXACT_DIGITS;

        do
            decimal_rounded(size, digit_count, &number);
        while (digit_count++ < ROUND_TRIP_DIGITS && decimal_value(&number) != size);
    }

    return number;
}

static decimal decimal_of_float(float size)
{
    decimal number;

    decimal_rounded(size, SHORT_FLOAT_DIGITS, &number);

    if ((float)decimal_value(&number) != size)
        decimal_rounded(size, FLOAT_DIGITS, &number);

    return number;
}

static size_t format_with_precision(char text[NUMBER_TEXT_SIZE], double number, bool is_float)
{
    if (!isfinite(number))
        return (size_t)snprintf(text, NUMBER_TEXT_SIZE, "%f", number);

    decimal size = {.digits = "0", .count = 1};

    if (number != 0)
        size = is_float ? decimal_of_float((float)fabs(number)) : decimal_of(fabs(number));

    for (; size.count > 1 && size.digits[size.count - 1] == '0'; size.count--)
        size.exponent++;

    int whole_count = size.count + size.exponent;

    if (size.exponent > PLAIN_ZEROS_AT_MOST || -whole_count > PLAIN_ZEROS_AT_MOST)
        return (size_t)snprintf(text, NUMBER_TEXT_SIZE, "%s%.*se%d", number < 0 ? "-" : "", size.count,
                                size.digits, size.exponent);

    size_t length = 0;

    if (number < 0)
        text[length++] = '-';

    for (int i = whole_count > 0 ? 0 : whole_count - 1; i < size.count || i < whole_count; i++) {
        if (i == whole_count)
            text[length++] = '.';

        text[length++] = (char)(i >= 0 && i < size.count ? size.digits[i] : '0');
    }

    text[length] = '\0';
    return length;
}

size_t format_number(char text[NUMBER_TEXT_SIZE], double number)
{
    return format_with_precision(text, number, false);
}

size_t format_float(char text[NUMBER_TEXT_SIZE], float number)
{
    return format_with_precision(text, number, true);
}
