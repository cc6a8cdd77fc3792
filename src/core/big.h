/* Signed integers of up to 1,664 bits, for the exact stage of a filtered predicate. Nothing checks for
   overflow: each predicate states its own bound. The cost follows the size of the values. */

#ifndef CORE_BIG_H
#define CORE_BIG_H

#include <scree/base.h>

enum {
    BIG_LIMBS = 26
};

typedef struct big {
    int32_t sign;  /* -1, 0 or 1 */
    uint32_t size; /* limbs in use; the highest is not zero, and the rest hold nothing */
    uint64_t limbs[BIG_LIMBS];
} big;

typedef struct big3 {
    big x, y, z;
} big3;

big big_from_word(int64_t value);

/* The limbs of a magnitude, lowest first. They may end in zeros. */
big big_from_limbs(int32_t sign, const uint64_t *limbs, uint32_t count);

/* value * 2^shift, rounded toward zero. */
big big_from_double(double value, int shift);
big3 big3_from_vec3(scree_vec3 value, int shift);

/* How many bits the magnitude has. */
uint32_t big_bits(const big *value);

/* value * 2^shift, with a relative error under 2^-52. */
double big_scaled_to_double(const big *value, int shift);

static inline double big_to_double(const big *value)
{
    return big_scaled_to_double(value, 0);
}

big big_add(const big *a, const big *b);
big big_subtract(const big *a, const big *b);
big big_multiply(const big *a, const big *b);

/* a * b - c * d */
big big_determinant(const big *a, const big *b, const big *c, const big *d);

/* Of the magnitudes. */
big big_gcd(const big *a, const big *b);

/* The divisor is positive, and leaves no remainder. */
big big_divide_exactly(const big *dividend, const big *divisor);

big3 big3_subtract(const big3 *a, const big3 *b);
big3 big3_scale(const big3 *a, const big *factor);
big3 big3_cross(const big3 *a, const big3 *b);
big big3_dot(const big3 *a, const big3 *b);

#endif
