/* The game on a server, with frames of input in place of a window. The tests share one run of it, and unless
   the game hosts, they step their server once a frame. */

#include "game/scene/placing.h"
#include "game/shell/app.h"
#include "game/support/home.h"
#include "program/clock.h"

#include <stdio.h>
#include <string.h>

#define PATIENCE 120e3 /* milliseconds */

/* Takes steps until the condition holds. */
#define REPEAT_UNTIL(step, condition)                                                               \
    for (double limit = milliseconds_now() + PATIENCE; !(condition); step, sleep_milliseconds(0.5)) \
    assert_that(milliseconds_now() < limit)

static game_arguments given = {.bots = {true, 1}, .quality = QUALITY_LOW, .seed = {true, 5}, .threads = 1};
static session play;
static game_app app;
static server *own_server;

static void frame_of(input user)
{
    user.width = 64;
    user.height = 36;

    if (own_server)
        assert_ok(server_step(own_server, NULL));

    assert_ok(app_update(&app, &user, TICK_SECONDS, NULL));
}

static void idle(void)
{
    frame_of((input){0});
}

static void draw(void)
{
    assert_ok(app_draw(&app, &(input){.width = 64, .height = 36}, NULL));
}

static void press(input_key key)
{
    input user = {0};

    user.held[key] = user.pressed[key] = true;
    frame_of(user);
}

static void fill_in(const char *text)
{
    input user = {0};

    (void)snprintf(user.typed, sizeof user.typed, "%c%s", TYPED_ERASE_ALL, text);
    frame_of(user);
    press(KEY_DOWN);
}

static void move_down(int rows)
{
    while (rows-- > 0)
        press(KEY_DOWN);
}

static void serve(uint32_t round_seconds)
{
    match_desc round = {.asteroid_count = 3, .seconds = round_seconds};
    server_desc desc = {.address = "127.0.0.1:0",
                        .password = "sesame",
                        .bot_count = 2,
                        .round = &round,
                        .hello_seconds = PATIENCE / 1000,
                        .silence_seconds = PATIENCE / 1000};

    own_server = server_create(play.context, &desc, play.yard, NULL);
    assert_non_null(own_server);
}

static void stop_serving(void)
{
    server_destroy(own_server);
    own_server = NULL;
}

static void knock(const char *password)
{
    char address[32];

    (void)snprintf(address, sizeof address, "127.0.0.1:%u", server_get_stats(own_server).port);
    app.menu = (game_menu){.screen = SCREEN_JOIN};
    fill_in(address);
    assert_string_equal(app.wishes.chosen.texts[TEXT_ADDRESS], address);
    fill_in(password);
    fill_in("Ada");
    move_down(1);
    press(KEY_ENTER);
    assert_int_equal(app.menu.screen, SCREEN_CONNECTING);
}

static void join(void)
{
    knock("sesame");
    REPEAT_UNTIL(idle(), app_is_flying(&app));
}

static const ship_state *ship_on_server(void)
{
    return &match_get_state(server_match(own_server))->ships[app.now.ship];
}

static int leave(void **state)
{
    if (play.is_networked) {
        game_menu_open(&app.menu, SCREEN_ONLINE);
        move_down(4);
        press(KEY_ENTER);
    }

    stop_serving();
    return clear_scratch_home(state) | !app.is_backdrop;
}

TEST(a_player_joins_from_the_menu_and_all_but_the_password_is_kept)
{
    serve(0);
    join();
    assert_string_equal(ship_on_server()->name, "Ada");
    REPEAT_UNTIL(frame_of((input){.held['S'] = true}), ship_on_server()->controls.thrust == -FULL_AXIS);

    game_settings kept = kept_settings();

    assert_string_equal(kept.texts[TEXT_NAME], "Ada");
    assert_string_equal(kept.texts[TEXT_ADDRESS], app.wishes.chosen.texts[TEXT_ADDRESS]);
    assert_string_equal(kept.texts[TEXT_PASSWORD], "");
}

TEST(connecting_can_be_cancelled_and_a_refusal_is_told_in_the_form)
{
    serve(0);
    knock("sesame");
    press(KEY_ESCAPE);
    assert_true(app.menu.screen == SCREEN_JOIN && !play.joining && !app.menu.notice);

    knock("barley");
    REPEAT_UNTIL(idle(), app.menu.screen == SCREEN_JOIN);
    assert_non_null(strstr(app.menu.notice, "password"));
    assert_true(app.is_backdrop && !app.wants_to_quit);
}

TEST(the_match_goes_on_under_the_menu_until_the_server_closes)
{
    serve(0);
    join();
    frame_of((input){.has_lost_focus = true});
    assert_int_equal(app.menu.screen, SCREEN_ONLINE);

    uint32_t tick = app.now.state->tick;

    REPEAT_UNTIL(idle(), app.now.state->tick > tick + 30);
    stop_serving();
    REPEAT_UNTIL(idle(), app.is_backdrop);
    assert_true(app.menu.screen == SCREEN_JOIN && !app.wants_to_quit);
    assert_non_null(strstr(app.menu.notice, "closed"));

    press(KEY_ESCAPE);
    assert_int_equal(app.menu.screen, SCREEN_TITLE);
}

TEST(rounds_follow_one_another_and_a_player_changes_sides)
{
    serve(4);
    join();
    press(KEY_ESCAPE);
    move_down(1);
    press(KEY_ENTER);
    press(KEY_LEFT);
    move_down(1);
    press(KEY_ENTER);

    REPEAT_UNTIL(idle(), app.menu.screen == SCREEN_ROUND_OVER);
    draw();

    uint32_t round = client_get_stats(play.source).round;

    REPEAT_UNTIL(idle(), app_is_flying(&app));
    draw();
    REPEAT_UNTIL(idle(), app.now.ship != NO_SHIP);
    assert_int_equal(client_get_stats(play.source).round, round + 1);
    assert_int_equal(ship_on_server()->faction, FACTION_DELVER);

    /* The picture runs on the new round's clock, from behind the new ship. */
    REPEAT_UNTIL(idle(), app.now.state->ships[app.now.ship].is_alive);
    draw();
    assert_true(app.seen.time < 4);
    assert_true(distance_between(app.seen.camera.at, app.now.state->ships[app.now.ship].at.position) < 25);
}

TEST(a_stall_of_the_server_shows_while_it_lasts)
{
    serve(0);
    join();
    assert_false(app.now.is_stalled);

    server *held_up = own_server;

    own_server = NULL;
    REPEAT_UNTIL((idle(), sleep_milliseconds(1000 * TICK_SECONDS)), app.now.is_stalled);
    own_server = held_up;
    REPEAT_UNTIL(idle(), !app.now.is_stalled);
    assert_true(play.is_networked);
}

static void be_held_up(void)
{
    understudy_call(&app.second, true);
    sleep_milliseconds(20);
    understudy_call(&app.second, false);
}

TEST(a_frame_that_is_held_up_has_its_ticks_taken_meanwhile_and_only_once)
{
    serve(0);
    join();

    uint64_t before = app.tick_count;

    REPEAT_UNTIL(be_held_up(), app.tick_count >= before + 10);
    assert_true((double)(app.tick_count - before) <= app.covered_seconds * TICKS_PER_SECOND + 1);

    before = app.tick_count;
    assert_ok(
        app_update(&app, &(input){.width = 64, .height = 36}, app.covered_seconds + TICK_SECONDS, NULL));
    assert_int_equal(app.tick_count, before + 1);
}

static void start_hosting_on(uint16_t port)
{
    char digits[8];

    (void)snprintf(digits, sizeof digits, "%u", port);
    app.menu = (game_menu){.screen = SCREEN_HOST, .row = 1};
    fill_in(digits);
    assert_string_equal(app.wishes.chosen.texts[TEXT_HOST_PORT], digits);
    fill_in("barley");
    move_down(4);
    press(KEY_ENTER);
}

TEST(a_port_that_is_taken_is_told_in_the_form)
{
    serve(0);
    start_hosting_on(server_get_stats(own_server).port);
    assert_true(app.menu.screen == SCREEN_HOST && app.menu.notice && !app.visit.host);
}

/* By the clock, as the host's server goes. */
static void step_guest(match_source *guest)
{
    assert_ok(guest->step(guest, NULL, NULL));
    sleep_milliseconds(1000 * TICK_SECONDS);
}

TEST(a_hosted_match_goes_on_for_a_guest_without_a_frame_and_ends_when_the_host_leaves)
{
    char address[32];

    start_hosting_on(0);
    REPEAT_UNTIL((idle(), sleep_milliseconds(1000 * TICK_SECONDS)), app_is_flying(&app));
    (void)snprintf(address, sizeof address, "127.0.0.1:%u", hosting_port(app.visit.host));

    client_desc desc = {.address = address, .password = "barley", .name = "Guest"};
    match_source *guest = open_client(play.context, &desc, play.yard, NULL);

    assert_that(guest != NULL);
    REPEAT_UNTIL(step_guest(guest), client_get_stats(guest).hash_checks > 0);

    assert_int_equal(leave(NULL), 0);
    assert_null(app.visit.host);
    REPEAT_UNTIL(step_guest(guest), guest->has_run_out);
    guest->close(guest);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_player_joins_from_the_menu_and_all_but_the_password_is_kept, leave),
        cmocka_unit_test_teardown(connecting_can_be_cancelled_and_a_refusal_is_told_in_the_form, leave),
        cmocka_unit_test_teardown(the_match_goes_on_under_the_menu_until_the_server_closes, leave),
        cmocka_unit_test_teardown(rounds_follow_one_another_and_a_player_changes_sides, leave),
        cmocka_unit_test_teardown(a_stall_of_the_server_shows_while_it_lasts, leave),
        cmocka_unit_test_teardown(a_frame_that_is_held_up_has_its_ticks_taken_meanwhile_and_only_once, leave),
        cmocka_unit_test_teardown(a_port_that_is_taken_is_told_in_the_form, leave),
        cmocka_unit_test_teardown(
            a_hosted_match_goes_on_for_a_guest_without_a_frame_and_ends_when_the_host_leaves, leave),
    };

    use_scratch_home();
    assert_ok(session_open(&play, &given, NULL));
    assert_ok(app_start(&app, &play, NULL, (picture_size){64, 36}, NULL));

    int status = RUN_TESTS(tests);

    assert_ok(app_stop(&app, SCREE_OK, NULL));
    session_close(&play);
    return status;
}
