/* Products of 64-bit integers, in full. */

#ifndef CORE_WIDE_H
#define CORE_WIDE_H

#include <stdint.h>

typedef struct wide {
    uint64_t high, low;
} wide;

static inline wide wide_product(uint64_t a, uint64_t b)
{
    uint64_t a_low = a & UINT32_MAX, a_high = a >> 32;
    uint64_t b_low = b & UINT32_MAX, b_high = b >> 32;

    uint64_t middle = a_high * b_low + ((a_low * b_low) >> 32);
    uint64_t other_middle = a_low * b_high + (middle & UINT32_MAX);

    return (wide){.high = a_high * b_high + (middle >> 32) + (other_middle >> 32), .low = a * b};
}

/* Negative, zero or positive as a is less than, equal to or greater than b. */
static inline int wide_compare(wide a, wide b)
{
    if (a.high != b.high)
        return a.high < b.high ? -1 : 1;

    return (a.low > b.low) - (a.low < b.low);
}

#endif
