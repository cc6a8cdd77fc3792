/* Exact arithmetic on 64-bit integers: products in full, and common divisors. */

#ifndef CORE_WIDE_H
#define CORE_WIDE_H

#include "core/compiler.h"

typedef struct wide {
    uint64_t high, low;
} wide;

static inline wide wide_product(uint64_t a, uint64_t b)
{
    /* WebAssembly has the type, but only as a call to a routine that multiplies all 128 bits. */
#if defined(__SIZEOF_INT128__) && !defined(__wasm__)
    __extension__ unsigned __int128 product = (unsigned __int128)a * b;

    return (wide){.high = (uint64_t)(product >> 64), .low = (uint64_t)product};
#else
    uint64_t a_low = a & UINT32_MAX, a_high = a >> 32;
    uint64_t b_low = b & UINT32_MAX, b_high = b >> 32;

    uint64_t middle = a_high * b_low + ((a_low * b_low) >> 32);
    uint64_t other_middle = a_low * b_high + (middle & UINT32_MAX);

    return (wide){.high = a_high * b_high + (middle >> 32) + (other_middle >> 32), .low = a * b};
#endif
}

static inline uint64_t magnitude_of(int64_t value)
{
    return value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
}

/* Stein's binary method. */
static inline uint64_t word_gcd(uint64_t a, uint64_t b)
{
    if (a == 0 || b == 0)
        return a | b;

    uint32_t shared_twos = lowest_bit(a | b);

    a >>= lowest_bit(a);
    b >>= lowest_bit(b);

    while (a != b && a != 1) {
        uint64_t smaller = a < b ? a : b, gap = a < b ? b - a : a - b;

        a = smaller;
        b = gap >> lowest_bit(gap);
    }

    return a << shared_twos;
}

/* Negative, zero or positive as a is less than, equal to or greater than b. */
static inline int wide_compare(wide a, wide b)
{
    if (a.high != b.high)
        return a.high < b.high ? -1 : 1;

    return (a.low > b.low) - (a.low < b.low);
}

/* The sign of a * b - c * d: -1, 0 or 1. No factor may be INT64_MIN. */
static inline int wide_compare_products(int64_t a, int64_t b, int64_t c, int64_t d)
{
    int first_sign = ((a > 0) - (a < 0)) * ((b > 0) - (b < 0));
    int second_sign = ((c > 0) - (c < 0)) * ((d > 0) - (d < 0));

    if (first_sign != second_sign)
        return first_sign > second_sign ? 1 : -1;

    wide first = wide_product((uint64_t)(a < 0 ? -a : a), (uint64_t)(b < 0 ? -b : b));
    wide second = wide_product((uint64_t)(c < 0 ? -c : c), (uint64_t)(d < 0 ? -d : d));
    return first_sign * wide_compare(first, second);
}

#endif
