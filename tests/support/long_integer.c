/* Arithmetic as on paper, on all digits, whatever the values. */

#include "support/long_integer.h"

#include "support/test.h"

long_integer long_from_word(int64_t value)
{
    long_integer result = {{(uint32_t)value, (uint32_t)((uint64_t)value >> 32)}};

    for (int i = 2; i < LONG_DIGITS; i++)
        result.digits[i] = value < 0 ? UINT32_MAX : 0;

    return result;
}

long_integer long_power_of_two(uint32_t exponent)
{
    long_integer result = {0};

    result.digits[exponent / 32] = 1U << (exponent % 32);
    return result;
}

long_integer long_from_big(big value)
{
    long_integer magnitude = {0};

    assert_that(value.size <= BIG_LIMBS && value.sign * value.sign == (value.size > 0));
    assert_that(value.size == 0 || value.limbs[value.size - 1] != 0);

    for (uint32_t i = 0; i < 2 * value.size; i++)
        magnitude.digits[i] = (uint32_t)(value.limbs[i / 2] >> (32 * (i % 2)));

    return value.sign < 0 ? long_difference((long_integer){0}, magnitude) : magnitude;
}

static long_integer add_with_carry(long_integer a, long_integer b, uint64_t carry)
{
    for (int i = 0; i < LONG_DIGITS; i++) {
        carry += (uint64_t)a.digits[i] + b.digits[i];
        a.digits[i] = (uint32_t)carry;
        carry >>= 32;
    }

    return a;
}

long_integer long_sum(long_integer a, long_integer b)
{
    return add_with_carry(a, b, 0);
}

long_integer long_difference(long_integer a, long_integer b)
{
    for (int i = 0; i < LONG_DIGITS; i++)
        b.digits[i] = ~b.digits[i];

    return add_with_carry(a, b, 1);
}

long_integer long_product(long_integer a, long_integer b)
{
    long_integer result = {0}, factor = long_magnitude(a);

    for (int i = 0; i < LONG_DIGITS; i++) {
        uint64_t carry = 0;

        for (int j = 0; factor.digits[i] != 0 && i + j < LONG_DIGITS; j++) {
            carry += result.digits[i + j] + (uint64_t)factor.digits[i] * b.digits[j];
            result.digits[i + j] = (uint32_t)carry;
            carry >>= 32;
        }
    }

    return long_sign(a) < 0 ? long_difference((long_integer){0}, result) : result;
}

long_integer long_magnitude(long_integer value)
{
    return long_sign(value) < 0 ? long_difference((long_integer){0}, value) : value;
}

int long_sign(long_integer value)
{
    if (value.digits[LONG_DIGITS - 1] >> 31)
        return -1;

    for (int i = 0; i < LONG_DIGITS; i++)
        if (value.digits[i] != 0)
            return 1;

    return 0;
}

int long_compare(long_integer a, long_integer b)
{
    return long_sign(long_difference(a, b));
}

big random_big(random_stream *random, uint32_t bits)
{
    big value = {.sign = random_below(random, 2) ? 1 : -1, .size = (bits + 63) / 64};

    if (bits == 0)
        return (big){0};

    for (uint32_t i = 0; i < value.size; i++) {
        const uint64_t choices[] = {0, UINT64_MAX, random_bits(random)};
        uint32_t choice = random_below(random, 8);

        value.limbs[i] = choices[choice < 2 ? choice : 2];
    }

    value.limbs[value.size - 1] =
        (value.limbs[value.size - 1] | (uint64_t)1 << 63) >> (64 * value.size - bits);
    return value;
}
