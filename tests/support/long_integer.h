/* Wide integers in two's complement, done the slow and plain way, to hold the library's own against. */

#ifndef SUPPORT_LONG_INTEGER_H
#define SUPPORT_LONG_INTEGER_H

#include "core/big.h"
#include "core/random.h"

enum {
    LONG_DIGITS = 2 * BIG_LIMBS + 2
};

typedef struct long_integer {
    uint32_t digits[LONG_DIGITS]; /* lowest first */
} long_integer;

long_integer long_from_word(int64_t value);
long_integer long_power_of_two(uint32_t exponent);

/* Also checks that the value is in its proper form. */
long_integer long_from_big(big value);

long_integer long_sum(long_integer a, long_integer b);
long_integer long_difference(long_integer a, long_integer b);
long_integer long_product(long_integer a, long_integer b);
long_integer long_magnitude(long_integer value);

/* -1, 0 or 1: the sign of the value, and of a - b. */
int long_sign(long_integer value);
int long_compare(long_integer a, long_integer b);

/* Of either sign, with exactly this many bits, and often long runs of zeros and ones. */
big random_big(random_stream *random, uint32_t bits);

#endif
