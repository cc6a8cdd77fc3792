/* Percentiles from a histogram. */

#include "program/timings.h"
#include "support/test.h"

#include <math.h>

TEST(percentiles_are_within_their_bound_at_any_scale)
{
    for (int power = -3; power <= 2; power++) {
        double unit = pow(10, power);
        timings all = {0};

        for (int i = 0; i < 1000; i++)
            timings_add(&all, (i * 7 % 1000 + 1) * unit);

        assert_near(timings_percentile(&all, 0) / unit, 1, 0.006);
        assert_near(timings_percentile(&all, 0.5) / unit, 500, 3);
        assert_near(timings_percentile(&all, 0.99) / unit, 990, 5.94);
    }
}

TEST(no_durations_give_zero_and_those_out_of_range_count_at_its_ends)
{
    timings all = {0};

    assert_near(timings_percentile(&all, 0.5), 0, 0);
    timings_add(&all, -1);
    timings_add(&all, 1e30);
    assert_near(timings_percentile(&all, 0.5), 0, 1e-4);
    assert_true(timings_percentile(&all, 1) > 240000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(percentiles_are_within_their_bound_at_any_scale),
        cmocka_unit_test(no_durations_give_zero_and_those_out_of_range_count_at_its_ends),
    };

    return RUN_TESTS(tests);
}
