/* Schoolbook arithmetic on a sign and a magnitude. */

#include "core/big.h"

#include <math.h>

#define LIMB_BASE 4294967296.0

static void trim(big *value)
{
    while (value->size > 0 && value->limbs[value->size - 1] == 0)
        value->size--;

    if (value->size == 0)
        value->sign = 0;
}

big big_from_double(double value, int shift)
{
    big result = {.sign = value < 0 ? -1 : 1};
    double rest = ldexp(fabs(value), shift), weight = 1;

    for (result.size = 1; rest >= weight * LIMB_BASE; result.size++)
        weight *= LIMB_BASE;

    for (uint32_t i = result.size; i-- > 0;) {
        result.limbs[i] = (uint32_t)(rest / weight);
        rest -= result.limbs[i] * weight;
        weight /= LIMB_BASE;
    }

    trim(&result);
    return result;
}

big3 big3_from_vec3(scree_vec3 value, int shift)
{
    return (big3){big_from_double(value.x, shift), big_from_double(value.y, shift),
                  big_from_double(value.z, shift)};
}

double big_to_double(const big *value)
{
    double result = 0;

    for (uint32_t i = value->size; i-- > 0;)
        result = result * LIMB_BASE + value->limbs[i];

    return value->sign * result;
}

static bool is_smaller(const big *a, const big *b)
{
    if (a->size != b->size)
        return a->size < b->size;

    uint32_t i = a->size;

    while (i > 0 && a->limbs[i - 1] == b->limbs[i - 1])
        i--;

    return i > 0 && a->limbs[i - 1] < b->limbs[i - 1];
}

/* The sum of two magnitudes with the signs given. */
static big combine(const big *a, int32_t a_sign, const big *b, int32_t b_sign)
{
    if (is_smaller(a, b))
        return combine(b, b_sign, a, a_sign);

    big result = {.sign = a_sign, .size = a->size};
    int64_t direction = a_sign == b_sign ? 1 : -1;
    int64_t carry = 0;

    for (uint32_t i = 0; i < a->size; i++) {
        carry += a->limbs[i] + direction * (i < b->size ? b->limbs[i] : 0);
        result.limbs[i] = (uint32_t)carry;
        carry = (carry - result.limbs[i]) / ((int64_t)1 << 32);
    }

    if (carry > 0)
        result.limbs[result.size++] = 1;

    trim(&result);
    return result;
}

big big_add(const big *a, const big *b)
{
    return combine(a, a->sign, b, b->sign);
}

big big_subtract(const big *a, const big *b)
{
    return combine(a, a->sign, b, -b->sign);
}

big big_multiply(const big *a, const big *b)
{
    big result = {.sign = a->sign * b->sign, .size = a->size + b->size};

    for (uint32_t i = 0; i < a->size; i++) {
        uint64_t carry = 0;

        for (uint32_t j = 0; j < b->size; j++) {
            carry += result.limbs[i + j] + (uint64_t)a->limbs[i] * b->limbs[j];
            result.limbs[i + j] = (uint32_t)carry;
            carry >>= 32;
        }

        result.limbs[i + b->size] = (uint32_t)carry;
    }

    trim(&result);
    return result;
}

big big_determinant(const big *a, const big *b, const big *c, const big *d)
{
    big first = big_multiply(a, b), second = big_multiply(c, d);
    return big_subtract(&first, &second);
}

big3 big3_subtract(const big3 *a, const big3 *b)
{
    return (big3){big_subtract(&a->x, &b->x), big_subtract(&a->y, &b->y), big_subtract(&a->z, &b->z)};
}

big3 big3_scale(const big3 *a, const big *factor)
{
    return (big3){big_multiply(&a->x, factor), big_multiply(&a->y, factor), big_multiply(&a->z, factor)};
}

big3 big3_cross(const big3 *a, const big3 *b)
{
    return (big3){big_determinant(&a->y, &b->z, &a->z, &b->y), big_determinant(&a->z, &b->x, &a->x, &b->z),
                  big_determinant(&a->x, &b->y, &a->y, &b->x)};
}

big big3_dot(const big3 *a, const big3 *b)
{
    big x = big_multiply(&a->x, &b->x), y = big_multiply(&a->y, &b->y), z = big_multiply(&a->z, &b->z);
    big sum = big_add(&x, &y);

    return big_add(&sum, &z);
}
