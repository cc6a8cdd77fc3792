/* Trigonometry, wide products and random numbers. */

#include "core/random.h"
#include "core/trig.h"
#include "core/wide.h"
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quarter_turns_are_exact),
        cmocka_unit_test(angles_agree_with_libm),
        cmocka_unit_test(wide_products_are_exact),
        cmocka_unit_test(wide_numbers_compare_by_their_high_half_first),
        cmocka_unit_test(random_numbers_fill_their_range_evenly),
    };

    return RUN_TESTS(tests);
}
