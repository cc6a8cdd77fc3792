/* Leading a shot. */

#include "core/random.h"
#include "rules/terms/aiming.h"
#include "support/test.h"

static vec3 random_vector(random_stream *chance, double most)
{
    double x = random_between(chance, -most, most), y = random_between(chance, -most, most);

    return (vec3){x, y, random_between(chance, -most, most)};
}

TEST(a_led_shot_meets_its_target)
{
    random_stream chance = {1};

    for (int i = 0; i < 1000; i++) {
        vec3 offset = random_vector(&chance, 300), velocity = random_vector(&chance, 65);
        double seconds = seconds_to_meet(offset, velocity, 120);

        assert_that(seconds > 0);
        assert_near(length_of(plus(offset, scaled(velocity, seconds))), 120 * seconds, 1e-7);
    }
}

TEST(a_faster_target_is_met_only_if_it_comes_near)
{
    assert_near(seconds_to_meet((vec3){100, 0, 0}, (vec3){-300, 0, 0}, 100), 0.25, 1e-12);
    assert_near(seconds_to_meet((vec3){100, 0, 0}, (vec3){-100, 0, 0}, 100), 0.5, 1e-12);
    assert_that(seconds_to_meet((vec3){100, 0, 0}, (vec3){100, 0, 0}, 100) < 0);
    assert_that(seconds_to_meet((vec3){100, 0, 0}, (vec3){-10, 300, 0}, 100) < 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_led_shot_meets_its_target),
        cmocka_unit_test(a_faster_target_is_met_only_if_it_comes_near),
    };

    return RUN_TESTS(tests);
}
