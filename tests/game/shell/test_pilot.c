/* From frames of input to ticks of controls. */

#include "game/shell/pilot.h"
#include "rules/terms/tuning.h"
#include "support/test.h"

#define TURN_RATE 2.0

static const game_settings plain = {.sensitivity = 1};

/* One frame of a tick's length. */
static ship_controls tick_with(pilot *hands, const input *user, const game_settings *chosen)
{
    ship_controls controls;

    pilot_take_frame(hands, user, chosen, TICK_SECONDS);
    assert_true(pilot_next_tick(hands, TURN_RATE, &controls));
    assert_false(pilot_next_tick(hands, TURN_RATE, &(ship_controls){0}));
    return controls;
}

static ship_controls first_tick_with(input user)
{
    return tick_with(&(pilot){0}, &user, &plain);
}

/* The radians to the right that come of moving the mouse so many pixels in each of so many ticks. */
static double turn_from(double pixels, int ticks, const game_settings *chosen)
{
    pilot hands = {0};
    double turn = 0;

    for (int tick = 0; tick < ticks + TICKS_PER_SECOND; tick++) {
        input user = {.mouse_motion.x = tick < ticks ? pixels : 0};

        turn -= share_of_axis(tick_with(&hands, &user, chosen).yaw) * TURN_RATE * TICK_SECONDS;
    }

    return turn;
}

TEST(a_pixel_is_the_same_turn_however_quickly_it_comes)
{
    const double expected = 240 * RADIANS_PER_PIXEL;

    assert_near(turn_from(240, 1, &plain), expected, 1e-4);
    assert_near(turn_from(8, 30, &plain), expected, 1e-4);
    assert_near(turn_from(0.005, 48000, &plain), expected, 1e-4);
    assert_near(turn_from(-8, 30, &(game_settings){.sensitivity = 2}), -2 * expected, 1e-4);
}

TEST(the_ship_stops_turning_soon_after_a_wild_sweep)
{
    assert_near(turn_from(1e5, 1, &plain) / TURN_RATE, 0.3, 0.05);
}

TEST(an_even_sweep_gives_the_same_controls_at_any_frame_rate)
{
    const int rates[] = {7, 24, 60, 75, 144, 1000};

    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        input user = {
            .mouse_motion = {0.5 / RADIANS_PER_PIXEL / rates[i], -1 / RADIANS_PER_PIXEL / rates[i]}};
        pilot hands = {0};
        int ticks = 0;

        for (int frame = 1; frame <= 10 * rates[i]; frame++) {
            pilot_take_frame(&hands, &user, &plain, 1.0 / rates[i]);

            for (ship_controls controls; pilot_next_tick(&hands, TURN_RATE, &controls); ticks++) {
                assert_int_equal(controls.yaw, -FULL_AXIS / 4);
                assert_int_equal(controls.pitch, FULL_AXIS / 2);
            }

            assert_near((ticks + pilot_share_of_tick(&hands)) * TICK_SECONDS, (double)frame / rates[i], 1e-8);
        }

        assert_int_equal(ticks, 10 * TICKS_PER_SECOND);
    }
}

TEST(a_tap_between_two_ticks_counts_for_one)
{
    pilot hands = {0};

    pilot_take_frame(&hands, &(input){.held['T'] = true}, &plain, TICK_SECONDS / 8);
    assert_int_equal(tick_with(&hands, &(input){0}, &plain).buttons, BUTTON_ABILITY);
    assert_int_equal(tick_with(&hands, &(input){0}, &plain).buttons, 0);
}

TEST(the_click_that_left_a_menu_fires_nothing)
{
    const input click = {.held[MOUSE_LEFT] = true};
    pilot hands = {0};

    assert_int_equal(tick_with(&hands, NULL, &plain).buttons, 0);
    assert_int_equal(tick_with(&hands, &click, &plain).buttons, 0);
    assert_int_equal(tick_with(&hands, &(input){0}, &plain).buttons, 0);
    assert_int_equal(tick_with(&hands, &click, &plain).buttons, BUTTON_FIRE);
}

TEST(keys_and_gamepad_do_what_the_guide_says)
{
    const struct {
        input keys, pad;
        ship_controls expected;
    } cases[] = {
        {{.held['W'] = true}, {.left_stick.y = -1}, {.thrust = FULL_AXIS, .buttons = BUTTON_BRAKE}},
        {{.held['S'] = true}, {.left_stick.y = 1}, {.thrust = -FULL_AXIS}},
        {{.held['A'] = true}, {.left_stick.x = -1}, {.strafe = -FULL_AXIS}},
        {{.held['D'] = true}, {.left_stick.x = 1}, {.strafe = FULL_AXIS}},
        {{.held['Q'] = true}, {.held[PAD_LEFT_SHOULDER] = true}, {.roll = FULL_AXIS}},
        {{.held['E'] = true}, {.held[PAD_RIGHT_SHOULDER] = true}, {.roll = -FULL_AXIS}},
        {{.held[KEY_SPACE] = true}, {.held[PAD_UP] = true}, {.lift = FULL_AXIS}},
        {{.held[KEY_CONTROL] = true}, {.held[PAD_DOWN] = true}, {.lift = -FULL_AXIS}},
        {{.held[KEY_UP] = true}, {.right_stick.y = -1}, {.pitch = FULL_AXIS}},
        {{.held[KEY_RIGHT] = true}, {.right_stick.x = 1}, {.yaw = -FULL_AXIS}},
        {{.held[KEY_SHIFT] = true}, {.held[PAD_B] = true}, {.buttons = BUTTON_BRAKE}},
        {{.held[MOUSE_LEFT] = true}, {.right_trigger = 1}, {.buttons = BUTTON_FIRE}},
        {{.held[MOUSE_RIGHT] = true}, {.left_trigger = 1}, {.buttons = BUTTON_HOOK}},
        {{.held['T'] = true}, {.held[PAD_A] = true}, {.buttons = BUTTON_ABILITY}},
        {{.held['1'] = true}, {.held[PAD_X] = true}, {.buttons = BUTTON_BUY_GUNS}},
        {{.held['2'] = true}, {.held[PAD_Y] = true}, {.buttons = BUTTON_BUY_ARMOR}},
        {{.held['3'] = true}, {.held[PAD_RIGHT] = true}, {.buttons = BUTTON_BUY_DRILLS}},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ship_controls by_keys = first_tick_with(cases[i].keys), by_pad = first_tick_with(cases[i].pad);

        assert_memory_equal(&by_keys, &cases[i].expected, offsetof(ship_controls, buttons) + 1);
        assert_memory_equal(&by_pad, &cases[i].expected, offsetof(ship_controls, buttons) + 1);
    }
}

TEST(inverting_turns_the_pitch_around_and_leaves_the_yaw)
{
    const input users[] = {{.mouse_motion = {3, 4}}, {.right_stick = {0.3, 0.4}}};

    for (size_t i = 0; i < COUNT_OF(users); i++) {
        ship_controls usual = first_tick_with(users[i]);
        ship_controls inverted =
            tick_with(&(pilot){0}, &users[i], &(game_settings){.sensitivity = 1, .inverts_pitch = true});

        assert_true(usual.pitch < 0);
        assert_int_equal(inverted.pitch, -usual.pitch);
        assert_int_equal(inverted.yaw, usual.yaw);
    }
}

TEST(hands_that_hold_on_keep_their_keys_and_finish_their_turn)
{
    const input user = {.held['S'] = true, .mouse_motion.x = 100};
    pilot hands = {0};
    double turn = 0;
    int ticks = 0;

    pilot_take_frame(&hands, &user, &plain, TICK_SECONDS / 2);
    pilot_hold_on(&hands, 0.5);

    for (ship_controls controls; pilot_next_tick(&hands, TURN_RATE, &controls); ticks++) {
        assert_true(controls.thrust == -FULL_AXIS && controls.yaw <= 0);
        turn -= share_of_axis(controls.yaw) * TURN_RATE * TICK_SECONDS;
    }

    assert_int_equal(ticks, TICKS_PER_SECOND / 2);
    assert_near(turn, 100 * RADIANS_PER_PIXEL, 1e-4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pixel_is_the_same_turn_however_quickly_it_comes),
        cmocka_unit_test(the_ship_stops_turning_soon_after_a_wild_sweep),
        cmocka_unit_test(an_even_sweep_gives_the_same_controls_at_any_frame_rate),
        cmocka_unit_test(a_tap_between_two_ticks_counts_for_one),
        cmocka_unit_test(the_click_that_left_a_menu_fires_nothing),
        cmocka_unit_test(keys_and_gamepad_do_what_the_guide_says),
        cmocka_unit_test(inverting_turns_the_pitch_around_and_leaves_the_yaw),
        cmocka_unit_test(hands_that_hold_on_keep_their_keys_and_finish_their_turn),
    };

    return RUN_TESTS(tests);
}
