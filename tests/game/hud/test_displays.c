/* The pilot's display and the menus, in pictures of a staged fight. */

#include "game/hud/hud.h"
#include "game/hud/parts.h"
#include "game/menu/menu.h"
#include "render/support/studio.h"

#include <stdio.h>

#define SPACE 0x2A3550FFU

enum {
    WIDTH = 480,
    HEIGHT = 270,
    ROCK_COUNT = 40,
    ENEMY = 1,
    TICKS_A_PICTURE = 10,
};

static studio *room;
static game_hud *display;
static match_state game;
static bool is_stalled;
static thing_state rocks[ROCK_COUNT];

static const view_camera camera = {.at = {0, 5, 18}, .forward = {0, -5, -148}};

static void stage_ships(void)
{
    static const vec3 places[] = {{0, 0, 0},     {-18, 12, -90},    {60, 25, -130}, {90, -40, 30},
                                  {-90, 0, 120}, {-150, -60, -330}, {30, 300, 0}};

    for (int i = 0; i < (int)(sizeof places / sizeof *places); i++) {
        ship_state *ship = &game.ships[i];

        *ship = (ship_state){.is_present = true,
                             .is_alive = true,
                             .faction = (faction)(i % 2 * 2 + i / 2 % 2),
                             .at = {places[i], NO_ROTATION},
                             .velocity = {i == 0 ? 12 : -30, -8, -40},
                             .radius = 4,
                             .shield = 64,
                             .energy = 80,
                             .kills = (uint32_t)(i * 5 % 7),
                             .deaths = 3,
                             .ore = 130 * i};
        (void)snprintf(ship->name, NAME_SIZE, "%s %d", i == 3 ? "A very long name" : "Pilot", i);
    }
}

static void stage_fight(void)
{
    game = (match_state){.tick = 4000, .scores = {12, 9}, .kills_to_win = 25, .last_tick = 36000};
    is_stalled = false;
    stage_ships();

    for (int i = 0; i < ROCK_COUNT; i++)
        rocks[i] = (thing_state){.center = {i * 97 % 500 - 250, i * 53 % 200 - 100, i * 181 % 500 - 250},
                                 .radius = 8 + i * 7 % 30};

    game.things = rocks;
    game.thing_count = ROCK_COUNT;
    game.shots[game.shot_count++] = (shot_state){.at = {0, 0, -50}};
    game_hud_reset(display);
}

static void run_ticks(uint32_t count, int32_t ship)
{
    for (uint32_t i = 0; i < count; i++) {
        game.tick++;
        game_hud_note_tick(display, &game, ship);
        game.events.count = 0;
    }
}

static picture take_hud(hud_frame frame, int32_t ship, const char *name)
{
    frame.camera = &camera;
    frame.width = room->width;
    frame.height = room->height;

    run_ticks(TICKS_A_PICTURE, ship);
    renderer_begin(room->painter, &(view){.camera = camera, .background = SPACE});
    game_hud_draw(display, room->painter,
                  &(moment){.state = &game, .share = 1, .ship = ship, .is_stalled = is_stalled}, &frame);

    picture taken = studio_take(room);

    picture_show(&taken, name);
    return taken;
}

/* And lets go of the second. */
static uint32_t count_changes(const picture *before, picture after)
{
    uint32_t count = picture_differences(before, &after, 0);

    picture_destroy(&after);
    return count;
}

TEST(a_cloaked_enemy_leaves_no_trace_on_the_display)
{
    stage_fight();
    game.ships[ENEMY] = (ship_state){0};

    picture without = take_hud((hud_frame){0}, 0, "hud-without");

    stage_fight();
    assert_true(count_changes(&without, take_hud((hud_frame){0}, 0, "hud-plain")) > 100);

    stage_fight();
    game.ships[ENEMY].cloak = CLOAK_HIDES_AT;
    assert_int_equal(count_changes(&without, take_hud((hud_frame){0}, 0, "hud-cloaked")), 0);
    picture_destroy(&without);
}

TEST(hints_hits_and_kills_show_and_then_go)
{
    const uint32_t later = 20 * TICKS_PER_SECOND;
    hud_frame hinting = {.shows_hints = true};

    stage_fight();
    run_ticks(TICKS_A_PICTURE + later, 0);

    picture calm = take_hud((hud_frame){0}, 0, "hud-calm");

    stage_fight();
    add_event(&game.events, &(game_event){EVENT_SHIP_HIT, 0, 3, .direction = {1, -1, 0}, .amount = 10});
    add_event(&game.events, &(game_event){EVENT_SHIP_DESTROYED, 2, .other = 3});
    add_event(&game.events, &(game_event){EVENT_SHIP_DESTROYED, 4, .other = NO_SHIP});
    add_event(&game.events, &(game_event){EVENT_SHIP_DESTROYED, 5, .other = 0});

    picture busy = take_hud(hinting, 0, "hud-busy");

    assert_true(picture_count(&busy, INK_ALARM, 60) > picture_count(&calm, INK_ALARM, 60) + 30);
    run_ticks(later, 0);
    assert_int_equal(count_changes(&calm, take_hud(hinting, 0, "hud-later")), 0);
    picture_destroy(&busy);
    picture_destroy(&calm);
}

TEST(scores_and_the_wait_for_a_ship_add_to_what_an_onlooker_sees)
{
    stage_fight();

    picture bare = take_hud((hud_frame){0}, NO_SHIP, "hud-onlooker");

    stage_fight();
    assert_true(count_changes(&bare, take_hud((hud_frame){.shows_scores = true}, 0, "hud-scores")) > 10000);

    stage_fight();
    game.ships[0].is_alive = false;
    game.ships[0].respawn_wait = 2.5;
    assert_in_range(count_changes(&bare, take_hud((hud_frame){0}, 0, "hud-respawn")), 500,
                    WIDTH * HEIGHT / 5);
    picture_destroy(&bare);
}

static picture take_calm_hud(hud_frame frame, const char *name)
{
    game.tick = 4000;
    game_hud_reset(display);
    return take_hud(frame, 0, name);
}

/* The picture must differ from the last, and takes its place. */
static void assert_is_news(picture *last, hud_frame frame, const char *name)
{
    picture next = take_calm_hud(frame, name);

    if (count_changes(&next, *last) == 0)
        fail_with("%s shows nothing new", name);

    *last = next;
}

TEST(the_stores_show_the_own_sides_ore_levels_and_keys_and_why_a_wait_is_long)
{
    stage_fight();

    picture last = take_calm_hud((hud_frame){0}, "stores-empty");

    game.sides[SIDE_DRIFT] = (side_state){500, {1, 2, 3}};
    assert_int_equal(count_changes(&last, take_calm_hud((hud_frame){0}, "stores-enemy")), 0);

    game.sides[SIDE_CONCORD].ore = 135;
    assert_is_news(&last, (hud_frame){0}, "stores-ore");
    game.sides[SIDE_CONCORD] = (side_state){135, {1, 0, MOST_UPGRADE_LEVEL}};
    assert_is_news(&last, (hud_frame){0}, "stores-levels");
    assert_is_news(&last, (hud_frame){.has_gamepad = true}, "stores-gamepad");

    game.ships[0].is_alive = false;
    assert_is_news(&last, (hud_frame){0}, "stores-waiting");
    game.ships[0].is_unfunded = true;
    assert_is_news(&last, (hud_frame){0}, "stores-unfunded");
    picture_destroy(&last);
}

TEST(a_haul_and_a_friends_purchase_show_and_then_go)
{
    stage_fight();
    game.last_tick = game.tick; /* so that the clock stands still */
    run_ticks(10 * TICKS_PER_SECOND, 0);

    picture calm = take_hud((hud_frame){0}, 0, "news-none");

    add_event(&game.events, &(game_event){EVENT_UPGRADED, ENEMY, .amount = UPGRADE_GUNS});
    assert_int_equal(count_changes(&calm, take_hud((hud_frame){0}, 0, "news-enemy")), 0);

    game.ships[0].ore += 12;

    picture hauling = take_hud((hud_frame){0}, 0, "news-haul");

    assert_true(picture_differences(&calm, &hauling, 0) > 0);
    add_event(&game.events, &(game_event){EVENT_UPGRADED, 2, .amount = UPGRADE_ARMOR});
    assert_true(count_changes(&hauling, take_hud((hud_frame){0}, 0, "news-purchase")) > 0);

    run_ticks(10 * TICKS_PER_SECOND, 0);
    assert_int_equal(count_changes(&calm, take_hud((hud_frame){0}, 0, "news-later")), 0);
    picture_destroy(&hauling);
    picture_destroy(&calm);
}

TEST(a_server_that_stalls_is_told_of)
{
    stage_fight();

    picture last = take_calm_hud((hud_frame){0}, "server-heard");

    is_stalled = true;
    assert_is_news(&last, (hud_frame){0}, "server-stalled");
    picture_destroy(&last);
}

TEST(the_scoreboard_shows_the_round_pools_bots_and_pings)
{
    hud_frame scores = {.shows_scores = true};

    stage_fight();

    picture last = take_calm_hud(scores, "scores-bare");

    game.round = 3;
    assert_is_news(&last, scores, "scores-round");
    game.sides[SIDE_DRIFT] = (side_state){1240, {1, 2, 3}};
    assert_is_news(&last, scores, "scores-pool");
    game.ships[2].is_bot = true;
    assert_is_news(&last, scores, "scores-bot");
    game.ships[3].ping = 148;
    assert_is_news(&last, scores, "scores-ping");
    picture_destroy(&last);
}

static easel_box box_of_changes(const picture *a, const picture *b)
{
    double left = WIDTH, top = HEIGHT, right = 0, bottom = 0;

    for (uint32_t y = 0; y < HEIGHT; y++) {
        for (uint32_t x = 0; x < WIDTH; x++) {
            if (picture_at(a, x, y) == picture_at(b, x, y))
                continue;

            left = lesser(left, x);
            right = greater(right, x + 1);
            top = lesser(top, y);
            bottom = greater(bottom, y + 1);
        }
    }

    return (easel_box){left, top, right - left, bottom - top};
}

TEST(a_name_keeps_to_its_cell_whatever_it_holds)
{
    static const char *const names[] = {"%s%n%999d", "WWWWWWWWWWWWWWWWWWWWWWW", "one\ntwo\nthree",
                                        "\x1B[2J\t\r\xFF\xE2\x82"};
    hud_frame scores = {.shows_scores = true};

    stage_fight();
    game.ships[ENEMY].name[0] = 0;

    picture nameless = take_calm_hud(scores, "name-none");
    double scale = easel_of(NULL, WIDTH, HEIGHT, 1).scale;

    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        (void)snprintf(game.ships[ENEMY].name, NAME_SIZE, "%s", names[i]);

        picture named = take_calm_hud(scores, "name-odd");
        easel_box changed = box_of_changes(&nameless, &named);

        assert_true(changed.width > 0 && changed.width < 122 * scale && changed.height < 24 * scale);
        picture_destroy(&named);
    }

    picture_destroy(&nameless);
}

static picture take_menu(game_menu menu, const char *name)
{
    game_settings chosen = usual_settings();

    renderer_begin(room->painter, &(view){.background = SPACE});
    game_menu_draw(&menu, room->painter, &(input){.width = room->width, .height = room->height}, &chosen,
                   &game, 0);

    picture taken = studio_take(room);

    picture_show(&taken, name);
    return taken;
}

TEST(each_screen_shows_its_notice_and_flight_shows_no_menu)
{
    const char *notice = "settings.txt: line 3: expected Auto, Low, Medium or High, but found \"ultra\"";

    stage_fight();

    for (menu_screen screen = 0; screen <= SCREEN_NONE; screen++) {
        char name[16];

        (void)snprintf(name, sizeof name, "menu-%d", (int)screen);

        picture plain = take_menu((game_menu){.screen = screen}, name);
        uint32_t changes =
            count_changes(&plain, take_menu((game_menu){screen, .notice = notice}, "menu-notice"));

        assert_int_equal(picture_count(&plain, INK_BRIGHT, 30) > 100, screen != SCREEN_NONE);
        assert_int_equal(changes > 0, screen != SCREEN_NONE);
        picture_destroy(&plain);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cloaked_enemy_leaves_no_trace_on_the_display),
        cmocka_unit_test(hints_hits_and_kills_show_and_then_go),
        cmocka_unit_test(scores_and_the_wait_for_a_ship_add_to_what_an_onlooker_sees),
        cmocka_unit_test(the_stores_show_the_own_sides_ore_levels_and_keys_and_why_a_wait_is_long),
        cmocka_unit_test(a_haul_and_a_friends_purchase_show_and_then_go),
        cmocka_unit_test(a_server_that_stalls_is_told_of),
        cmocka_unit_test(the_scoreboard_shows_the_round_pools_bots_and_pings),
        cmocka_unit_test(a_name_keeps_to_its_cell_whatever_it_holds),
        cmocka_unit_test(each_screen_shows_its_notice_and_flight_shows_no_menu),
    };

    room = studio_open(WIDTH, HEIGHT, 1);
    display = game_hud_create(room->context, NULL);

    int status = RUN_TESTS(tests);

    game_hud_destroy(display);
    studio_close(room);
    return status;
}
