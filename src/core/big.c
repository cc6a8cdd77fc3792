/* Schoolbook arithmetic on a sign and a magnitude. Division works from the low end, by an inverse modulo
   2^64, and so needs no trial quotients (Jebelean 1993). */

#include "core/big.h"

#include "core/wide.h"

#include <math.h>
#include <string.h>

#define LIMB_BASE 0x1p64

static void trim(big *value)
{
    while (value->size > 0 && value->limbs[value->size - 1] == 0)
        value->size--;

    if (value->size == 0)
        value->sign = 0;
}

big big_from_limbs(int32_t sign, const uint64_t *limbs, uint32_t count)
{
    big result;

    result.sign = sign;
    result.size = count;

    for (uint32_t i = 0; i < count; i++)
        result.limbs[i] = limbs[i];

    trim(&result);
    return result;
}

big big_from_word(int64_t value)
{
    return big_from_limbs(value < 0 ? -1 : 1, &(uint64_t){magnitude_of(value)}, 1);
}

big big_from_double(double value, int shift)
{
    big result;
    double rest = ldexp(fabs(value), shift), weight = 1;

    result.sign = value < 0 ? -1 : 1;

    for (result.size = 1; rest >= weight * LIMB_BASE; result.size++)
        weight *= LIMB_BASE;

    for (uint32_t i = result.size; i-- > 0;) {
        result.limbs[i] = (uint64_t)(rest / weight);
        rest -= (double)result.limbs[i] * weight;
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

uint32_t big_bits(const big *value)
{
    return value->size > 0 ? 64 * (value->size - 1) + highest_bit(value->limbs[value->size - 1]) + 1 : 0;
}

double big_scaled_to_double(const big *value, int shift)
{
    if (value->size == 0)
        return 0;

    uint32_t last = value->size - 1, spare_bits = 63 - highest_bit(value->limbs[last]);
    uint64_t leading = value->limbs[last] << spare_bits;

    if (last > 0 && spare_bits > 0)
        leading |= value->limbs[last - 1] >> (64 - spare_bits);

    return value->sign * ldexp((double)leading, shift + (int)(64 * last) - (int)spare_bits);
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

/* These two work on magnitudes, of which a is not the smaller. The result may be either of them. */

static void add_limbs(const big *a, const big *b, big *result)
{
    uint32_t size = a->size, b_size = b->size;
    uint64_t carry = 0;

    for (uint32_t i = 0; i < size; i++) {
        uint64_t partial = a->limbs[i] + carry, sum = partial + (i < b_size ? b->limbs[i] : 0);

        carry = (partial < carry) | (sum < partial);
        result->limbs[i] = sum;
    }

    if (carry > 0)
        result->limbs[size++] = 1;

    result->size = size;
}

static void subtract_limbs(const big *a, const big *b, big *result)
{
    uint32_t size = a->size, b_size = b->size;
    uint64_t borrow = 0;

    for (uint32_t i = 0; i < size; i++) {
        uint64_t own = a->limbs[i], taken = i < b_size ? b->limbs[i] : 0;

        result->limbs[i] = own - taken - borrow;
        borrow = (own < taken) | (own - taken < borrow);
    }

    result->size = size;
    trim(result);
}

/* The sum of a and of b's magnitude with the sign given. */
static big combine(const big *a, const big *b, int32_t b_sign)
{
    bool b_leads = is_smaller(a, b);
    const big *larger = b_leads ? b : a, *smaller = b_leads ? a : b;
    big result;

    result.sign = b_leads ? b_sign : a->sign;

    if (a->sign == b_sign)
        add_limbs(larger, smaller, &result);
    else
        subtract_limbs(larger, smaller, &result);

    return result;
}

big big_add(const big *a, const big *b)
{
    return combine(a, b, b->sign);
}

big big_subtract(const big *a, const big *b)
{
    return combine(a, b, -b->sign);
}

big big_multiply(const big *a, const big *b)
{
    big result;

    result.sign = a->sign * b->sign;
    result.size = result.sign != 0 ? a->size + b->size : 0;

    for (uint32_t i = 0; result.sign != 0 && i < a->size; i++) {
        uint64_t carry = 0;

        for (uint32_t j = 0; j < b->size; j++) {
            wide product = wide_product(a->limbs[i], b->limbs[j]);
            uint64_t partial = product.low + carry, sum = partial + (i > 0 ? result.limbs[i + j] : 0);

            carry = product.high + (partial < carry) + (sum < partial);
            result.limbs[i + j] = sum;
        }

        result.limbs[i + b->size] = carry;
    }

    trim(&result);
    return result;
}

big big_determinant(const big *a, const big *b, const big *c, const big *d)
{
    big first = big_multiply(a, b), second = big_multiply(c, d);
    return big_subtract(&first, &second);
}

/* The value is not zero. */
static uint32_t count_twos(const big *value)
{
    uint32_t limb = 0;

    while (limb + 1 < value->size && value->limbs[limb] == 0)
        limb++;

    return 64 * limb + lowest_bit(value->limbs[limb]);
}

static void shift_down(big *value, uint32_t bits)
{
    uint32_t skipped = bits / 64, shift = bits % 64, size = value->size - skipped;

    for (uint32_t i = 0; i < size; i++) {
        uint64_t above = i + 1 < size && shift > 0 ? value->limbs[i + skipped + 1] << (64 - shift) : 0;
        value->limbs[i] = value->limbs[i + skipped] >> shift | above;
    }

    value->size = size;
    trim(value);
}

/* Modulo 2^64. Each step of Newton's method doubles the bits that are right, from three. */
static uint64_t inverse_of(uint64_t odd)
{
    uint64_t inverse = odd;

    for (int step = 0; step < 5; step++)
        inverse *= 2 - odd * inverse;

    return inverse;
}

/* Takes from the magnitude the multiple of an odd number that clears its lowest limb. Returns the factor. */
static uint64_t clear_lowest_limb(big *value, const big *odd)
{
    uint64_t factor = value->limbs[0] * inverse_of(odd->limbs[0]);
    big multiplier = big_from_limbs(1, &factor, 1), multiple = big_multiply(odd, &multiplier);

    if (is_smaller(value, &multiple))
        subtract_limbs(&multiple, value, value);
    else
        subtract_limbs(value, &multiple, value);

    return factor;
}

/* Of two odd magnitudes, which it uses up. */
static big odd_gcd(big *a, big *b)
{
    while (a->size > 1 || b->size > 1) {
        big *larger = is_smaller(a, b) ? b : a, *smaller = larger == a ? b : a;

        if (larger->size > smaller->size)
            clear_lowest_limb(larger, smaller);
        else
            subtract_limbs(larger, smaller, larger);

        if (larger->size == 0)
            return big_from_limbs(1, smaller->limbs, smaller->size);

        shift_down(larger, count_twos(larger));
    }

    return big_from_limbs(1, &(uint64_t){word_gcd(a->limbs[0], b->limbs[0])}, 1);
}

big big_gcd(const big *a, const big *b)
{
    big first = big_from_limbs(1, a->limbs, a->size), second = big_from_limbs(1, b->limbs, b->size);

    if (first.size == 0 || second.size == 0)
        return big_add(&first, &second);

    uint32_t first_twos = count_twos(&first), second_twos = count_twos(&second);
    uint32_t twos = first_twos < second_twos ? first_twos : second_twos;
    uint64_t power[BIG_LIMBS];

    shift_down(&first, first_twos);
    shift_down(&second, second_twos);
    memset(power, 0, twos / 64 * sizeof(uint64_t));
    power[twos / 64] = (uint64_t)1 << (twos % 64);

    big odd_part = odd_gcd(&first, &second), even_part = big_from_limbs(1, power, twos / 64 + 1);
    return big_multiply(&odd_part, &even_part);
}

big big_divide_exactly(const big *dividend, const big *divisor)
{
    big rest = big_from_limbs(1, dividend->limbs, dividend->size);
    big odd = big_from_limbs(1, divisor->limbs, divisor->size), quotient;
    uint32_t twos = count_twos(&odd);

    quotient.sign = dividend->sign;
    quotient.size = 0;
    shift_down(&odd, twos);

    for (uint32_t shift = twos; rest.size > 0; shift = 64) {
        shift_down(&rest, shift);
        quotient.limbs[quotient.size++] = clear_lowest_limb(&rest, &odd);
    }

    trim(&quotient);
    return quotient;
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
