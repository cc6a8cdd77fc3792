/* A picture of a fight, under validation. */

#include "cli/support/program.h"
#include "cli/support/screenshot.h"

TEST(a_screenshot_shows_the_match_that_is_played_with_no_picture)
{
    uint64_t hash =
        hash_from("--ticks 420 --screenshot fight.png --size 192x108 --quality low --validate --json");

    assert_string_equal(complained, "");
    assert_screenshot_is_varied("fight.png", 192, 108);
    assert_int_equal(count_scratch_files(".tmp"), 0);
    assert_int_equal(hash_from("--ticks 420 --headless --json"), hash);
}

TEST(an_empty_field_can_be_drawn_before_its_first_tick)
{
    assert_int_equal(scree("--bots 0 --ticks 0 --screenshot dot.png --size 1x1 --quality low"), 0);
    assert_string_equal(printed, "wrote dot.png\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_screenshot_shows_the_match_that_is_played_with_no_picture),
        cmocka_unit_test(an_empty_field_can_be_drawn_before_its_first_tick),
    };

    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    return RUN_TESTS(tests);
}
