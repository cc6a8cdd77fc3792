/* Signed integers of up to 640 bits, for the exact stage of a filtered predicate. Nothing checks for
   overflow: each predicate states its own bound. */

#ifndef CORE_BIG_H
#define CORE_BIG_H

#include <scree/base.h>

enum {
    BIG_LIMBS = 20
};

typedef struct big {
    int32_t sign;  /* -1, 0 or 1 */
    uint32_t size; /* limbs in use; the highest is not zero */
    uint32_t limbs[BIG_LIMBS];
} big;

typedef struct big3 {
    big x, y, z;
} big3;

/* value * 2^shift, rounded toward zero. */
big big_from_double(double value, int shift);
big3 big3_from_vec3(scree_vec3 value, int shift);

/* With a relative error under 2^-51. */
double big_to_double(const big *value);

big big_add(const big *a, const big *b);
big big_subtract(const big *a, const big *b);
big big_multiply(const big *a, const big *b);

/* a * b - c * d */
big big_determinant(const big *a, const big *b, const big *c, const big *d);

big3 big3_subtract(const big3 *a, const big3 *b);
big3 big3_scale(const big3 *a, const big *factor);
big3 big3_cross(const big3 *a, const big3 *b);
big big3_dot(const big3 *a, const big3 *b);

#endif
