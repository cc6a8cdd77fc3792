/* Small functions on lanes, built from adds and multiplies alone so that a GPU can repeat them exactly. */

#ifndef TERRAIN_FIELD_NOISE_ARITHMETIC_H
#define TERRAIN_FIELD_NOISE_ARITHMETIC_H

#include "core/lanes.h"

static inline float_lanes floats_scale(float_lanes a, float factor)
{
    return floats_multiply(a, floats_all(factor));
}

static inline float_lanes floats_offset(float_lanes a, float term)
{
    return floats_add(a, floats_all(term));
}

/* a * factor + term, rounded twice. */
static inline float_lanes floats_linear(float_lanes a, float factor, float term)
{
    return floats_offset(floats_scale(a, factor), term);
}

/* sum + a * b, rounded twice. */
static inline float_lanes floats_add_product(float_lanes sum, float_lanes a, float_lanes b)
{
    return floats_add(sum, floats_multiply(a, b));
}

static inline float_lanes floats_mix(float_lanes from, float_lanes to, float_lanes share)
{
    return floats_add_product(from, floats_subtract(to, from), share);
}

static inline float_lanes floats_clamp(float_lanes a, float low, float high)
{
    return floats_min(floats_max(a, floats_all(low)), floats_all(high));
}

static inline lane_mask floats_below(float_lanes a, float limit)
{
    return floats_less(a, floats_all(limit));
}

static inline lane_mask floats_between(float_lanes a, float low, float high)
{
    return mask_and(floats_less(floats_all(low), a), floats_below(a, high));
}

static inline float_lanes floats_dot(const float_lanes a[3], const float_lanes b[3])
{
    return floats_add_product(floats_add_product(floats_multiply(a[0], b[0]), a[1], b[1]), a[2], b[2]);
}

/* Rises smoothly from 0 to 1 as `a` does. */
static inline float_lanes floats_smooth_step(float_lanes a)
{
    float_lanes t = floats_clamp(a, 0, 1);

    return floats_multiply(floats_multiply(t, t), floats_linear(t, -2, 3));
}

static inline float fillet_factor(float blend)
{
    return 0.25F / blend;
}

/* How far a smooth minimum or maximum lies beyond the sharp one: up to a quarter of the blend. */
static inline float_lanes floats_fillet(float_lanes a, float_lanes b, float blend)
{
    float_lanes overlap =
        floats_max(floats_subtract(floats_all(blend), floats_abs(floats_subtract(a, b))), floats_all(0));

    return floats_scale(floats_multiply(overlap, overlap), fillet_factor(blend));
}

/* These two read a float's bits as its logarithm for a first guess, and take three of Newton's steps.
   That leaves only the rounding of the last. `a` lies from 2^-40 to 2^80. */

static inline float_lanes floats_inverse_root(float_lanes a)
{
    float_lanes half = floats_scale(a, 0.5F);
    float_lanes guess =
        floats_from_bits(ints_subtract(ints_all(0x5F370000), ints_shift_right(floats_to_bits(a), 1)));

    for (int step = 0; step < 3; step++)
        guess = floats_multiply(
            guess, floats_subtract(floats_all(1.5F), floats_multiply(floats_multiply(half, guess), guess)));

    return guess;
}

static inline float_lanes floats_inverse(float_lanes a)
{
    float_lanes guess = floats_from_bits(ints_subtract(ints_all(0x7EF30000), floats_to_bits(a)));

    for (int step = 0; step < 3; step++)
        guess = floats_multiply(guess, floats_subtract(floats_all(2), floats_multiply(a, guess)));

    return guess;
}

static inline float_lanes floats_root(float_lanes a)
{
    return floats_multiply(a, floats_inverse_root(floats_max(a, floats_all(0x1p-40F))));
}

#endif
