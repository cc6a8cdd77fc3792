/* Trigonometry, wide products, big integers and random numbers. */

#include "core/random.h"
#include "core/trig.h"
#include "core/vector.h"
#include "core/wide.h"
#include "support/long_integer.h"
#include "support/test.h"

#include <math.h>

TEST(quarter_turns_are_exact)
{
    const scree_vec2 axes[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

    for (int quarters = -8; quarters <= 8; quarters++) {
        scree_vec2 found = unit_vector(quarters / 4.0);
        scree_vec2 axis = axes[(quarters + 8) % 4];

        assert_that(found.x == axis.x && found.y == axis.y);
    }

    assert_that(turns_of(0, 0) == 0 && turns_of(3, 0) == 0);
    assert_that(turns_of(0, 3) == 0.25 && turns_of(-3, 0) == 0.5 && turns_of(0, -3) == -0.25);
}

TEST(angles_agree_with_libm)
{
    random_stream random = {1};

    for (int i = 0; i < 100000; i++) {
        double turns = random_between(&random, -0.5, 0.5);
        double length = exp2(random_between(&random, -200, 200));
        scree_vec2 found = unit_vector(turns);

        assert_near(found.x, cos(turns * RADIANS_PER_TURN), 1e-15);
        assert_near(found.y, sin(turns * RADIANS_PER_TURN), 1e-15);
        assert_near(turns_of(length * found.x, length * found.y), turns, 3e-16);
    }
}

/* One bit at a time, as on paper. */
static wide long_multiplication(uint64_t a, uint64_t b)
{
    wide sum = {0};

    for (int bit = 63; bit >= 0; bit--) {
        uint64_t addend = (b >> bit) & 1 ? a : 0;

        sum = (wide){.high = sum.high << 1 | sum.low >> 63, .low = (sum.low << 1) + addend};
        sum.high += sum.low < addend;
    }

    return sum;
}

TEST(wide_products_are_exact)
{
    uint64_t factors[200] = {0, 1, UINT32_MAX, (uint64_t)UINT32_MAX + 1, INT64_MAX, UINT64_MAX};
    random_stream random = {2};

    for (size_t i = 6; i < COUNT_OF(factors); i++)
        factors[i] = random_bits(&random) >> (i % 40);

    for (size_t i = 0; i < COUNT_OF(factors); i++) {
        for (size_t j = 0; j < COUNT_OF(factors); j++) {
            wide found = wide_product(factors[i], factors[j]);
            wide expected = long_multiplication(factors[i], factors[j]);

            assert_that(found.high == expected.high && found.low == expected.low);
        }
    }
}

TEST(wide_numbers_compare_by_their_high_half_first)
{
    assert_true(wide_compare((wide){1, UINT64_MAX}, (wide){2, 0}) < 0);
    assert_true(wide_compare((wide){2, 0}, (wide){1, UINT64_MAX}) > 0);
    assert_true(wide_compare((wide){2, 5}, (wide){2, UINT64_MAX}) < 0);
    assert_true(wide_compare((wide){2, 5}, (wide){2, 5}) == 0);
}

static void assert_big_is(big found, long_integer expected)
{
    assert_int_equal(long_compare(long_from_big(found), expected), 0);
}

/* As often short as long. */
static uint32_t random_length(random_stream *random, uint32_t most)
{
    return random_below(random, 1 + (random_below(random, 2) ? most : 130));
}

TEST(big_sums_and_products_are_exact)
{
    random_stream random = {4};

    for (int i = 0; i < 5000; i++) {
        big a = random_big(&random, random_length(&random, 32 * BIG_LIMBS - 1));
        big b = i % 10 ? random_big(&random, random_length(&random, 32 * BIG_LIMBS - 1)) : a;
        long_integer first = long_from_big(a), second = long_from_big(b);

        assert_big_is(big_add(&a, &b), long_sum(first, second));
        assert_big_is(big_subtract(&a, &b), long_difference(first, second));
        assert_big_is(big_multiply(&a, &b), long_product(first, second));
        assert_big_is(big_determinant(&a, &a, &b, &b),
                      long_product(long_sum(first, second), long_difference(first, second)));
    }
}

TEST(big_integers_come_from_words_limbs_and_doubles)
{
    const int64_t words[] = {0, 1, -1, UINT32_MAX, INT64_MAX, INT64_MIN};
    const uint64_t limbs[] = {0, 5, 0, 0};

    for (size_t i = 0; i < COUNT_OF(words); i++)
        assert_big_is(big_from_word(words[i]), long_from_word(words[i]));

    assert_big_is(big_from_limbs(-1, limbs, 4), long_product(long_from_word(-5), long_power_of_two(64)));
    assert_big_is(big_from_limbs(-1, limbs, 1), long_from_word(0));
    assert_big_is(big_from_double(-2.75, 1), long_from_word(-5));
    assert_big_is(big_from_double(-0.25, 1), long_from_word(0));

    for (uint32_t shift = 0; shift < 900; shift++)
        assert_big_is(big_from_double(0x1p-53 - 1, 53 + (int)shift),
                      long_product(long_from_word(1 - ((int64_t)1 << 53)), long_power_of_two(shift)));
}

TEST(big_integers_know_their_length_and_round_to_doubles)
{
    random_stream random = {5};

    for (uint32_t bits = 0; bits <= 64 * BIG_LIMBS; bits++) {
        big value = random_big(&random, bits);
        double leading = big_scaled_to_double(&value, 60 - (int)bits);

        long_integer exact = long_product(long_from_big(value), long_power_of_two(60));
        long_integer rounded = long_product(long_from_word((int64_t)leading), long_power_of_two(bits));
        long_integer error = long_magnitude(long_difference(exact, rounded));

        assert_int_equal(big_bits(&value), bits);
        assert_true(long_compare(long_product(error, long_power_of_two(52)), long_magnitude(exact)) <= 0);
    }
}

TEST(big_divisors_are_found_and_divided_out)
{
    random_stream random = {6};

    for (int i = 0; i < 3000; i++) {
        big common = random_big(&random, 1 + random_length(&random, 300));
        big a = big_from_word(1), b = big_from_word(0);

        /* Euclid's steps, backwards, leave the two without a common factor. */
        for (uint32_t steps = random_below(&random, 6); steps > 0; steps--) {
            big quotient = random_big(&random, random_length(&random, 200));
            big multiple = big_multiply(&a, &quotient), next = big_add(&multiple, &b);

            b = a;
            a = next;
        }

        common.sign = 1;
        big first = big_multiply(&a, &common), second = big_multiply(&b, &common);

        assert_big_is(big_gcd(&first, &second), long_from_big(common));
        assert_big_is(big_gcd(&second, &first), long_from_big(common));
        assert_big_is(big_divide_exactly(&first, &common), long_from_big(a));
        assert_big_is(big_divide_exactly(&second, &common), long_from_big(b));
    }
}

TEST(random_numbers_fill_their_range_evenly)
{
    random_stream random = {3};
    uint32_t whole[10] = {0}, real[10] = {0};

    for (int i = 0; i < 100000; i++) {
        uint32_t digit = random_below(&random, 10);
        double value = random_between(&random, -5, 5);

        assert_that(digit < 10 && value >= -5 && value < 5);
        whole[digit]++;
        real[(int)(value + 5)]++;
    }

    /* Five standard deviations. */
    for (size_t i = 0; i < 10; i++) {
        assert_in_range(whole[i], 9525, 10475);
        assert_in_range(real[i], 9525, 10475);
    }
}

static void split_into_floats(const vec3 *v, vec3f parts[2])
{
    vec3 whole = scaled(*v, 1.1);

    parts[0] = narrow(whole);
    parts[1] = narrow(minus(whole, widen(parts[0])));
}

/* Through a volatile pointer, so that the compiler cannot work it out beforehand. */
TEST(the_compiler_keeps_a_rounding_to_floats)
{
    void (*volatile split)(const vec3 *, vec3f[2]) = split_into_floats;
    vec3f parts[2];

    split(&(vec3){1e5 + 0.1, 1e5 + 0.2, 1e5 + 0.3}, parts);
    assert_that(parts[1].x != 0 && parts[1].y != 0 && parts[1].z != 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quarter_turns_are_exact),
        cmocka_unit_test(angles_agree_with_libm),
        cmocka_unit_test(wide_products_are_exact),
        cmocka_unit_test(wide_numbers_compare_by_their_high_half_first),
        cmocka_unit_test(big_sums_and_products_are_exact),
        cmocka_unit_test(big_integers_come_from_words_limbs_and_doubles),
        cmocka_unit_test(big_integers_know_their_length_and_round_to_doubles),
        cmocka_unit_test(big_divisors_are_found_and_divided_out),
        cmocka_unit_test(the_compiler_keeps_a_rounding_to_floats),
        cmocka_unit_test(random_numbers_fill_their_range_evenly),
    };

    return RUN_TESTS(tests);
}
