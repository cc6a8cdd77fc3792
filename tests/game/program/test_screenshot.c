/* A picture of a fight, under validation. */

#include "cli/support/program.h"
#include "cli/support/screenshot.h"
#include "game/support/small_server.h"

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

TEST(a_match_on_a_server_is_drawn_as_a_bot_sees_it)
{
    start_small_server();

    const char *line =
        with_small_server("--password sesame --ticks 120 --screenshot joined.png --size 192x108 "
                          "--quality low --validate --json");

    assert_true(figure_from(line, "bytes_per_second") > 0);
    assert_int_equal(number_of(result, "desyncs"), 0);
    assert_string_equal(complained, "");
    assert_screenshot_is_varied("joined.png", 192, 108);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_screenshot_shows_the_match_that_is_played_with_no_picture),
        cmocka_unit_test(an_empty_field_can_be_drawn_before_its_first_tick),
        cmocka_unit_test_teardown(a_match_on_a_server_is_drawn_as_a_bot_sees_it, stop_small_server),
    };

    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    return RUN_TESTS(tests);
}
