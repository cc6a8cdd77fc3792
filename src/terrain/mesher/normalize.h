/* Unit vectors by adds and multiplies alone, which a GPU repeats exactly. */

#ifndef TERRAIN_MESHER_NORMALIZE_H
#define TERRAIN_MESHER_NORMALIZE_H

#include "core/lanes.h"

static inline float_lanes squared_lengths(const float_lanes vector[3])
{
    float_lanes sum =
        floats_add(floats_multiply(vector[0], vector[0]), floats_multiply(vector[1], vector[1]));

    return floats_add(sum, floats_multiply(vector[2], vector[2]));
}

/* Halving the bits of a float halves its logarithm, which gives the reciprocal root to within 4% (the
   constant is from Lomont 2003). Three of Newton's steps leave only rounding. The vector must not be near
   zero. */
static inline void store_normalized(float *to, const float_lanes vector[3])
{
    float_lanes square = squared_lengths(vector), half = floats_multiply(square, floats_all(0.5F));
    float_lanes scale =
        floats_from_bits(ints_subtract(ints_all(0x5F375A86), ints_shift_right(floats_to_bits(square), 1)));

    for (int step = 0; step < 3; step++) {
        float_lanes excess = floats_multiply(floats_multiply(half, scale), scale);
        scale = floats_multiply(scale, floats_subtract(floats_all(1.5F), excess));
    }

    floats_store_triples(to, floats_multiply(vector[0], scale), floats_multiply(vector[1], scale),
                         floats_multiply(vector[2], scale));
}

#endif
