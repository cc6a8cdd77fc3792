/* The resolution that a window is drawn with. */

#include "program/pacing.h"
#include "support/test.h"

/* Frames whose time goes with their pixels, and is half for shadows. Returns the last one's. */
static double run(pacing *pace, double full_milliseconds, int frames)
{
    double milliseconds = 0;

    for (int i = 0; i < frames; i++) {
        double resolution = pacing_resolution(pace, 1280, 720);

        milliseconds = full_milliseconds * resolution * resolution / (pace->is_plain ? 2 : 1);
        pacing_note_frame(pace, milliseconds);
    }

    return milliseconds;
}

TEST(a_gpu_always_draws_every_pixel)
{
    pacing pace = pacing_start(false);

    assert_near(run(&pace, 500, 100), 500, 0);
    assert_near(pace.mean_milliseconds, 500, 1e-9);
}

TEST(a_software_driver_settles_at_a_usable_rate)
{
    pacing pace = pacing_start(true);

    assert_near(run(&pace, 1000, 20), 62.5, 1e-9);
    assert_near(run(&pace, 1000, 200), 62.5, 1e-9);
    assert_near(run(&pace, 20, 200), 20, 0);
}

TEST(shadows_go_only_when_the_fewest_pixels_are_too_slow)
{
    pacing pace = pacing_start(true);

    assert_near(run(&pace, 1600, 100), 100, 1e-9);
    assert_near(run(&pace, 2400, 100), 75, 1e-9);
}

TEST(one_hitch_changes_nothing)
{
    pacing pace = pacing_start(true);

    run(&pace, 200, 10);
    pacing_note_frame(&pace, 3000);
    assert_near(run(&pace, 200, 10), 50, 1e-9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gpu_always_draws_every_pixel),
        cmocka_unit_test(a_software_driver_settles_at_a_usable_rate),
        cmocka_unit_test(shadows_go_only_when_the_fewest_pixels_are_too_slow),
        cmocka_unit_test(one_hitch_changes_nothing),
    };

    return RUN_TESTS(tests);
}
