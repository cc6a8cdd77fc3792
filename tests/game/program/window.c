/* The real program in a real window, with xdotool as its user. The window takes its events in order, so a
   title shows all that was done before it. */

#include "game/support/home.h"
#include "game/support/small_server.h"
#include "platform/support/windowed_program.h"
#include "rules/play/replay.h"

#include <sys/stat.h>

#define THE_WINDOW "search", "--name", "scree game"
#define SMALL "--size 192x108 --quality low "

static void take_the_window(void)
{
    wait_for_title("^scree game$");
    XDOTOOL("mousemove", "0", "0", THE_WINDOW, "windowfocus", "--sync", "mousemove", "--window", "%1", "180",
            "10");
}

static void launch_from_title(void)
{
    XDOTOOL("key", "Return", "key", "Down", "key", "Down", "key", "Down", "key", "Return");
    wait_for_title("in flight");
}

static void pause_flight(void)
{
    XDOTOOL("key", "Escape");
    wait_for_title("paused");
}

static void quit_from_pause(void)
{
    XDOTOOL("key", "Up", "key", "Return");
    assert_int_equal(await_program(), 0);
}

/* The most of each control, by size, and all buttons. */
static ship_controls extremes_of(const char *name)
{
    size_t size;
    char *bytes = test_read_file(scratch_path(name).text, &size);
    replay *tape = replay_load(shared_context(), bytes, size, NULL);
    ship_controls most = {0};

    assert_that(tape != NULL);

    for (uint32_t tick = 0; tick < replay_tick_count(tape); tick++) {
        ship_controls each = replay_controls(tape, tick);

        if (abs(each.pitch) > abs(most.pitch))
            most.pitch = each.pitch;

        if (abs(each.yaw) > abs(most.yaw))
            most.yaw = each.yaw;

        if (abs(each.thrust) > abs(most.thrust))
            most.thrust = each.thrust;

        most.buttons |= each.buttons;
    }

    replay_destroy(tape);
    free(bytes);
    return most;
}

static void fly_down_and_right(void)
{
    XDOTOOL("keydown", "w", "mousedown", "1", "mousemove_relative", "20", "20", "sleep", "0.3");
    XDOTOOL("mousemove_relative", "20", "20", "click", "3", "key", "t", "key", "Tab", "sleep", "0.3");
    XDOTOOL("mouseup", "1", "keyup", "w");
}

TEST(a_user_flies_fires_and_pauses_and_finds_a_setting_kept)
{
    open_program(SMALL "--seed 2 --record first --validate --json");
    take_the_window();
    launch_from_title();
    fly_down_and_right();
    pause_flight();

    /* Settings, and there the third. */
    XDOTOOL("key", "Down", "key", "Return", "key", "Down", "key", "Down", "key", "Return", "key", "Escape");
    wait_for_file("scree/game.conf");
    assert_true(kept_settings().inverts_pitch);

    XDOTOOL("key", "Escape");
    wait_for_title("in flight");
    pause_flight();
    quit_from_pause();

    uint64_t hash = strtoull(cJSON_GetStringValue(cJSON_GetObjectItem(result, "hash")), NULL, 16);
    ship_controls first = extremes_of("first");

    assert_true(first.thrust == FULL_AXIS && first.yaw < 0 && first.pitch < 0);
    assert_int_equal(first.buttons, BUTTON_FIRE | BUTTON_HOOK | BUTTON_ABILITY | BUTTON_BRAKE);
    assert_int_equal(hash_from("--replay first --headless --json"), hash);
    assert_int_equal(hash_from(SMALL "--replay first --json"), hash);

    open_program(SMALL "--record second");
    take_the_window();
    launch_from_title();
    fly_down_and_right();
    pause_flight();
    quit_from_pause();
    assert_true(extremes_of("second").pitch > 0);
}

TEST(damaged_settings_are_named_and_left_alone_and_the_game_goes_on)
{
    static const char damaged[] = "volume = 50%\nsensitivity = plenty\n";

    mkdir(scratch_path("scree").text, 0700);
    scratch_text("scree/game.conf", damaged);
    assert_int_equal(scree(SMALL "--ticks 3"), 0);
    assert_contains(complained, "game.conf: line 2");

    char *after = test_read_file(settings_path().text, NULL);

    assert_string_equal(after, damaged);
    free(after);
}

TEST(a_user_types_a_name_and_hosts_a_match)
{
    mkdir(scratch_path("scree").text, 0700);
    scratch_text("scree/game.conf", "host_port = 0\n");
    open_program(SMALL "--bots 1 --json");
    take_the_window();
    XDOTOOL("key", "Down", "Down", "Return");
    wait_for_title("host a match");
    XDOTOOL("key", "Tab", "Tab", "s", "Tab", "Tab", "Tab", "shift+a", "d", "x", "BackSpace", "a", "Tab",
            "Tab", "Return");
    wait_for_title("in flight");
    XDOTOOL("key", "Escape");
    wait_for_title("the match goes on");
    quit_from_pause();

    assert_contains(complained, "Ada");
    assert_int_equal(number_of(result, "desyncs"), 0);

    game_settings kept = kept_settings();

    assert_string_equal(kept.texts[TEXT_NAME], "Ada");
}

TEST(a_window_joins_from_the_command_line_or_says_why_not)
{
    start_small_server();
    assert_int_equal(scree(with_small_server(SMALL "--password barley")), 1);
    assert_contains(complained, "password");

    assert_true(
        figure_from(with_small_server(SMALL "--password sesame --ticks 240 --json"), "bytes_per_second") > 0);
    assert_int_equal(number_of(result, "desyncs"), 0);
}

static int clean_up(void **state)
{
    return end_program(state) | clear_scratch_home(state) | stop_small_server(state);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_user_flies_fires_and_pauses_and_finds_a_setting_kept, clean_up),
        cmocka_unit_test_teardown(damaged_settings_are_named_and_left_alone_and_the_game_goes_on, clean_up),
        cmocka_unit_test_teardown(a_user_types_a_name_and_hosts_a_match, clean_up),
        cmocka_unit_test_teardown(a_window_joins_from_the_command_line_or_says_why_not, clean_up),
    };

    use_scratch_home();
    return RUN_TESTS(tests);
}
