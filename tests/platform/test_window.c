/* What a user does to a real window reaches its input. Run it on an X server with no window manager. */

#define _POSIX_C_SOURCE 200809L

#include "platform/subsystems.h"
#include "platform/support/xdotool.h"
#include "platform/virtual_gamepad.h"
#include "platform/window.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define TITLE "scree-window-test"
#define THE_WINDOW "search", "--name", TITLE

static const input *poll_again(window *shown, int attempt)
{
    assert_that(attempt < 2000);
    nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL);
    return window_poll(shown);
}

/* Polls into `seen` until the condition holds. */
#define POLL_UNTIL(shown, condition) \
    for (int attempt = 0; seen = poll_again(shown, attempt), !(condition); attempt++)

static window *open_under_mouse(void)
{
    scree_error error = {0};
    window *shown = window_open(&(window_desc){TITLE, .width = 200, .height = 100}, &error);
    const input *seen;

    assert_no_error(&error);
    XDOTOOL("mousemove", "0", "0", THE_WINDOW, "windowfocus", "mousemove", "--window", "%1", "30", "40");
    POLL_UNTIL(shown, seen->mouse.x == 30 && seen->mouse.y == 40);
    return shown;
}

TEST(a_slow_frame_loses_no_tap_and_no_modifier)
{
    window *shown = open_under_mouse();
    const input *seen;

    XDOTOOL("key", "--delay", "40", "Tab", "Tab", "ctrl+z", "z", "0", "F12");

    POLL_UNTIL(shown, seen->pressed[KEY_TAB]);
    POLL_UNTIL(shown, seen->pressed[KEY_TAB]);
    POLL_UNTIL(shown, seen->pressed['Z']);
    assert_that(seen->held['Z'] && seen->held[KEY_CONTROL]);

    POLL_UNTIL(shown, seen->pressed['Z']);
    assert_false(seen->held[KEY_CONTROL]);

    POLL_UNTIL(shown, seen->pressed['0']);
    POLL_UNTIL(shown, seen->released[KEY_F12]);
    assert_null(memchr(window_poll(shown)->held, true, sizeof seen->held));
    window_close(shown);
}

/* All that is typed up to a press of F1. */
static void expect_typed(window *shown, const char *expected)
{
    char all[TYPED_SIZE] = "";
    const input *seen;

    XDOTOOL("key", "F1");
    POLL_UNTIL(shown, (SDL_strlcat(all, seen->typed, sizeof all), seen->pressed[KEY_F1]));
    assert_string_equal(all, expected);
}

TEST(text_is_typed_erased_and_pasted_in_order_and_only_when_it_is_wanted)
{
    window *shown = open_under_mouse();

    XDOTOOL("key", "a", "BackSpace");
    expect_typed(shown, "");

    window_take_text(shown, true);
    assert_int_equal(SDL_SetClipboardText("Zo\xC3\xAB\b\r\n"), 0);
    XDOTOOL("key", "a", "shift+b", "colon", "BackSpace", "ctrl+v", "space", "ctrl+BackSpace", "shift+Insert");
    expect_typed(shown, "aB:\bZo\xC3\xAB \x7FZo\xC3\xAB");
    window_close(shown);
}

TEST(a_drag_begins_and_ends_where_it_was_made)
{
    window *shown = open_under_mouse();
    const input *seen;

    XDOTOOL("mousedown", "3", "mousemove_relative", "20", "10", "mouseup", "3", "mousemove_relative", "5",
            "5", "click", "4");

    POLL_UNTIL(shown, seen->pressed[MOUSE_RIGHT]);
    assert_that(seen->mouse.x == 30 && seen->mouse.y == 40);

    POLL_UNTIL(shown, seen->released[MOUSE_RIGHT]);
    assert_that(seen->mouse.x == 50 && seen->mouse.y == 50 && !seen->held[MOUSE_RIGHT]);

    POLL_UNTIL(shown, seen->wheel == 1);
    window_close(shown);
}

TEST(a_captured_mouse_moves_but_keeps_its_place)
{
    window *shown = open_under_mouse();
    const input *seen;

    window_capture_mouse(shown, true);
    window_poll(shown);
    XDOTOOL("mousemove_relative", "25", "0");

    POLL_UNTIL(shown, seen->mouse_motion.x > 0);
    assert_that(seen->mouse.x == 30 && seen->mouse.y == 40);

    window_capture_mouse(shown, false);
    XDOTOOL("mousemove_relative", "1", "1");
    POLL_UNTIL(shown, seen->mouse.x == 31 && seen->mouse.y == 41);
    window_close(shown);
}

TEST(the_size_follows_the_window_and_is_nothing_while_it_is_away)
{
    window *shown = open_under_mouse();
    const input *seen;

    XDOTOOL(THE_WINDOW, "windowsize", "333", "222");
    POLL_UNTIL(shown, seen->width == 333 && seen->height == 222);

    XDOTOOL(THE_WINDOW, "windowunmap");
    POLL_UNTIL(shown, seen->width == 0 && seen->height == 0);

    XDOTOOL(THE_WINDOW, "windowmap");
    POLL_UNTIL(shown, seen->width == 333 && seen->height == 222);
    window_close(shown);
}

TEST(a_window_shrinks_to_the_desktop_and_keeps_its_shape)
{
    window *shown = window_open(&(window_desc){TITLE, .width = 16000, .height = 4000}, NULL);
    const input *seen = window_poll(shown);

    assert_that(seen->width < 16000 && seen->height == seen->width / 4);
    window_close(shown);
}

/* Last, since it takes the display away. */
TEST(a_gamepad_is_heard_from_when_it_is_plugged_in_until_it_is_pulled_out)
{
    window *shown = window_open(&(window_desc){TITLE, 200, 100, .wants_gamepad = true}, NULL);
    input hands = {
        .held[PAD_LEFT] = true, .left_stick = {0.1, 0}, .right_stick = {0.6, -0.8}, .right_trigger = 1};
    const input *seen;
    int pad = virtual_gamepad_plug();

    assert_that(pad >= 0);
    POLL_UNTIL(shown, seen->has_gamepad);
    virtual_gamepad_hold(pad, &hands);

    POLL_UNTIL(shown, seen->pressed[PAD_LEFT]);
    assert_that(seen->left_stick.x == 0 && seen->left_trigger == 0 && seen->right_trigger == 1);
    assert_near(seen->right_stick.x, 0.6, 1e-3);
    assert_near(seen->right_stick.y, -0.8, 1e-3);

    virtual_gamepad_unplug(pad);
    POLL_UNTIL(shown, !seen->has_gamepad && !seen->held[PAD_LEFT]);
    assert_that(seen->right_stick.x == 0 && seen->right_trigger == 0);
    window_close(shown);
}

TEST(without_a_display_the_message_says_so)
{
    scree_error error = {0};

    assert_true(display_is_available());
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");

    setenv("SDL_VIDEODRIVER", "offscreen", 1);
    assert_false(display_is_available());

    unsetenv("SDL_VIDEODRIVER");
    assert_false(display_is_available());
    assert_null(window_open(&(window_desc){TITLE, .width = 200, .height = 100}, &error));
    assert_non_null(strstr(error.message, "no display"));
    assert_error(&error, SCREE_UNSUPPORTED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slow_frame_loses_no_tap_and_no_modifier),
        cmocka_unit_test(text_is_typed_erased_and_pasted_in_order_and_only_when_it_is_wanted),
        cmocka_unit_test(a_drag_begins_and_ends_where_it_was_made),
        cmocka_unit_test(a_captured_mouse_moves_but_keeps_its_place),
        cmocka_unit_test(the_size_follows_the_window_and_is_nothing_while_it_is_away),
        cmocka_unit_test(a_window_shrinks_to_the_desktop_and_keeps_its_shape),
        cmocka_unit_test(a_gamepad_is_heard_from_when_it_is_plugged_in_until_it_is_pulled_out),
        cmocka_unit_test(without_a_display_the_message_says_so),
    };

    return RUN_TESTS(tests);
}
