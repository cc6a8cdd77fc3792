/* The whole game, with frames of input in place of a window. The tests share one run of it. */

#include "game/shell/app.h"
#include "game/support/home.h"

static game_arguments given = {.bots = {true, 3}, .quality = QUALITY_LOW, .seed = {true, 5}};
static session play;
static game_app app;

static void frame_of(input user, double seconds)
{
    user.width = 640;
    user.height = 360;
    assert_ok(app_update(&app, &user, seconds, NULL));
}

static void press(input_key key)
{
    input user = {0};

    user.held[key] = user.pressed[key] = true;
    frame_of(user, 0);
    frame_of((input){0}, 0);
}

static void choose_row(menu_screen screen, int row)
{
    game_menu_open(&app.menu, screen);

    while (row-- > 0)
        press(KEY_DOWN);

    press(KEY_ENTER);
}

static void launch(void)
{
    app.next_seed = 5;
    choose_row(SCREEN_RESULT, 0);
    assert_true(app_is_flying(&app));
}

/* Three seconds, in which the hands change only at the halves. */
static uint64_t hash_of_flight(int frames_per_second)
{
    launch();

    for (int frame = 0; frame < 3 * frames_per_second; frame++) {
        int half = 2 * frame / frames_per_second;
        double pixels = (half - 2) * 0.21 / RADIANS_PER_PIXEL / frames_per_second;
        input user = {.mouse_motion = {pixels, pixels / 2}};

        user.held['W'] = half != 2;
        user.held['Q'] = half == 1;
        user.held[MOUSE_LEFT] = half % 2 == 0;
        user.held[MOUSE_RIGHT] = half >= 4;
        frame_of(user, 1.0 / frames_per_second);
    }

    assert_int_equal(play.source->state->tick, 3 * TICKS_PER_SECOND);
    assert_true(length_of(play.source->state->ships[PLAYER_SHIP].velocity) > 1);
    return play.source->hash(play.source);
}

TEST(a_match_of_bots_goes_on_behind_the_title)
{
    frame_of((input){0}, 0.1);
    assert_int_equal(app.menu.screen, SCREEN_TITLE);
    assert_int_equal(play.source->state->tick, 6);
    assert_int_equal(play.source->ship, NO_SHIP);
}

TEST(nothing_depends_on_the_frame_rate)
{
    uint64_t at_60 = hash_of_flight(60);

    assert_int_equal(hash_of_flight(14), at_60);
    assert_int_equal(hash_of_flight(144), at_60);
}

TEST(a_pause_stops_the_match_and_so_does_another_window_in_front)
{
    launch();
    press(KEY_ESCAPE);
    frame_of((input){0}, 0.1);
    assert_int_equal(play.source->state->tick, 0);

    press(KEY_ESCAPE);
    frame_of((input){0}, 0.1);
    frame_of((input){.has_lost_focus = true}, 0.1);
    assert_int_equal(play.source->state->tick, 6);
    assert_int_equal(app.menu.screen, SCREEN_PAUSE);
}

TEST(a_frame_that_hangs_is_not_made_up_for)
{
    launch();
    frame_of((input){0}, 3600);
    assert_in_range(play.source->state->tick, 1, TICKS_PER_SECOND / 2);
}

/* Stands in for a match, and is over at its tenth tick. */
static match_state brief_state;

static scree_status step_brief(match_source *source, const ship_controls *player, scree_error *error)
{
    (void)source;
    (void)player;
    (void)error;
    brief_state.has_ended = ++brief_state.tick >= 10;
    return SCREE_OK;
}

static void fly_until_result(void)
{
    launch();
    brief_state = *play.source->state;
    app.now.state = play.source->state = &brief_state;
    play.source->step = step_brief;

    for (int frame = 0; frame < 22; frame++) {
        assert_int_equal(app.menu.screen, SCREEN_NONE);
        frame_of((input){0}, 0.1);
    }

    assert_int_equal(app.menu.screen, SCREEN_RESULT);
}

TEST(hands_that_still_fly_do_not_dismiss_the_result)
{
    static const input_key flying[] = {KEY_SPACE, PAD_A, PAD_B, 'D', 'W'};

    fly_until_result();

    for (size_t i = 0; i < COUNT_OF(flying); i++) {
        press(flying[i]);
        assert_that(app.menu.screen == SCREEN_RESULT && app.menu.row == 0);
        frame_of((input){0}, 0.2);
    }
}

TEST(the_result_follows_the_end_and_leads_back_to_the_title)
{
    fly_until_result();

    for (int frame = 0; frame < 10; frame++)
        frame_of((input){0}, 0.1);

    press(KEY_ESCAPE);
    assert_true(app.is_backdrop && play.report.has_ended);
    assert_false(play.counts);
}

TEST(a_changed_setting_is_kept_and_those_of_the_command_line_are_not)
{
    choose_row(SCREEN_SETTINGS, 2);
    press(KEY_ESCAPE);

    game_settings kept = kept_settings();

    assert_true(kept.inverts_pitch);
    assert_int_equal(kept.bot_count, usual_settings().bot_count);
    assert_int_equal(kept.quality, QUALITY_DEFAULT);
    assert_int_equal(app.wishes.chosen.bot_count, 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_match_of_bots_goes_on_behind_the_title),
        cmocka_unit_test(nothing_depends_on_the_frame_rate),
        cmocka_unit_test(a_pause_stops_the_match_and_so_does_another_window_in_front),
        cmocka_unit_test(a_frame_that_hangs_is_not_made_up_for),
        cmocka_unit_test(hands_that_still_fly_do_not_dismiss_the_result),
        cmocka_unit_test(the_result_follows_the_end_and_leads_back_to_the_title),
        cmocka_unit_test_teardown(a_changed_setting_is_kept_and_those_of_the_command_line_are_not,
                                  clear_scratch_home),
    };

    use_scratch_home();
    assert_ok(session_open(&play, &given, NULL));
    assert_ok(app_start(&app, &play, NULL, (picture_size){64, 36}, NULL));

    int status = RUN_TESTS(tests);

    assert_ok(app_stop(&app, SCREE_OK, NULL));
    session_close(&play);
    return status;
}
