/* Each path through the menus, by keys, mouse and gamepad. */

#include "game/menu/screens.h"
#include "game/menu/text_field.h"
#include "support/test.h"

#include <stdio.h>
#include <string.h>

static game_menu menu;
static game_settings chosen;
static input screen; /* what holds in every frame */

static void start_on(menu_screen first)
{
    menu = (game_menu){.screen = first};
    chosen = usual_settings();
    screen = (input){.width = 1280, .height = 720};
}

static menu_outcome press(input_key key)
{
    input user = screen;

    user.pressed[key] = user.held[key] = true;
    return game_menu_update(&menu, &user, &chosen);
}

static menu_outcome lean(double right, double down)
{
    screen.left_stick = (scree_vec2){right, down};
    return game_menu_update(&menu, &screen, &chosen);
}

static uint32_t row_named(const char *label)
{
    const menu_page *page = menu_page_of(menu.screen);

    for (uint32_t row = 0; row < count_menu_rows(page); row++)
        if (strcmp(page->rows[row].label, label) == 0)
            return row;

    fail_with("screen %d has no row \"%s\"", (int)menu.screen, label);
}

static void walk_to(const char *label, input_key down)
{
    for (int i = 0; i < MOST_MENU_ROWS && menu.row != row_named(label); i++)
        assert_true(press(down).has_moved);
}

/* The share is of the way across the place of a row's value. */
static void point_at(const char *label, double share)
{
    easel board = menu_easel(NULL, &screen);
    easel_box box = menu_value_box(menu_row_box(&board, menu_page_of(menu.screen), row_named(label)));

    screen.mouse =
        (scree_vec2){(box.x + share * box.width) * board.scale, (box.y + box.height / 2) * board.scale};
}

static menu_outcome choose_by_keys(const char *label)
{
    walk_to(label, KEY_DOWN);
    return press(KEY_ENTER);
}

static menu_outcome choose_by_gamepad(const char *label)
{
    walk_to(label, PAD_UP);
    return press(PAD_A);
}

static menu_outcome choose_by_mouse(const char *label)
{
    point_at(label, 0.5);
    return press(MOUSE_LEFT);
}

TEST(every_link_leads_where_it_says_by_any_device)
{
    static const struct {
        const char *label;
        menu_screen from, to;
        menu_wish wish;
    } links[] = {
        {"Play", SCREEN_TITLE, SCREEN_FACTION, WISH_NOTHING},
        {"Settings", SCREEN_TITLE, SCREEN_SETTINGS, WISH_NOTHING},
        {"Controls", SCREEN_TITLE, SCREEN_CONTROLS, WISH_NOTHING},
        {"Quit", SCREEN_TITLE, SCREEN_TITLE, WISH_QUIT},
        {"Launch", SCREEN_FACTION, SCREEN_NONE, WISH_START},
        {"Back", SCREEN_FACTION, SCREEN_TITLE, WISH_NOTHING},
        {"Back", SCREEN_SETTINGS, SCREEN_TITLE, WISH_NOTHING},
        {"Back", SCREEN_CONTROLS, SCREEN_TITLE, WISH_NOTHING},
        {"Resume", SCREEN_PAUSE, SCREEN_NONE, WISH_NOTHING},
        {"Settings", SCREEN_PAUSE, SCREEN_SETTINGS, WISH_NOTHING},
        {"Controls", SCREEN_PAUSE, SCREEN_CONTROLS, WISH_NOTHING},
        {"Leave match", SCREEN_PAUSE, SCREEN_TITLE, WISH_LEAVE},
        {"Quit", SCREEN_PAUSE, SCREEN_PAUSE, WISH_QUIT},
        {"Play again", SCREEN_RESULT, SCREEN_NONE, WISH_START},
        {"Change ship", SCREEN_RESULT, SCREEN_FACTION, WISH_LEAVE},
        {"Title", SCREEN_RESULT, SCREEN_TITLE, WISH_LEAVE},
        {"Join a match", SCREEN_TITLE, SCREEN_JOIN, WISH_NOTHING},
        {"Host a match", SCREEN_TITLE, SCREEN_HOST, WISH_NOTHING},
        {"Connect", SCREEN_JOIN, SCREEN_CONNECTING, WISH_JOIN},
        {"Start", SCREEN_HOST, SCREEN_CONNECTING, WISH_HOST},
        {"Resume", SCREEN_ONLINE, SCREEN_NONE, WISH_NOTHING},
        {"Change ship", SCREEN_ONLINE, SCREEN_REFIT, WISH_NOTHING},
        {"Leave match", SCREEN_ONLINE, SCREEN_TITLE, WISH_LEAVE},
        {"Quit", SCREEN_ONLINE, SCREEN_ONLINE, WISH_QUIT},
        {"Fly it from the next life on", SCREEN_REFIT, SCREEN_NONE, WISH_REFIT},
        {"Change ship", SCREEN_ROUND_OVER, SCREEN_REFIT, WISH_NOTHING},
        {"Menu", SCREEN_ROUND_OVER, SCREEN_ONLINE, WISH_NOTHING},
    };
    menu_outcome (*const devices[])(const char *) = {choose_by_keys, choose_by_gamepad, choose_by_mouse};

    for (size_t device = 0; device < sizeof devices / sizeof *devices; device++)
        for (size_t i = 0; i < sizeof links / sizeof *links; i++) {
            start_on(links[i].from);

            menu_outcome outcome = devices[device](links[i].label);

            assert_int_equal(menu.screen, links[i].to);
            assert_int_equal(outcome.wish, links[i].wish);
            assert_true(outcome.has_chosen && !outcome.has_changed_settings);
        }
}

TEST(in_flight_only_the_pause_counts_and_escape_retraces_the_way)
{
    start_on(SCREEN_NONE);

    for (input_key key = 0; key < KEY_COUNT; key++)
        if (key != KEY_ESCAPE && key != PAD_START)
            assert_false(press(key).has_chosen || menu.screen != SCREEN_NONE);

    press(PAD_START);
    choose_by_keys("Settings");
    press(KEY_ESCAPE);
    assert_int_equal(menu.screen, SCREEN_PAUSE);
    assert_int_equal(menu.row, row_named("Settings"));

    assert_int_equal(press(PAD_B).wish, WISH_NOTHING);
    assert_int_equal(menu.screen, SCREEN_NONE);

    press(KEY_ESCAPE);
    choose_by_keys("Leave match");
    choose_by_keys("Controls");
    press(KEY_ESCAPE);
    assert_int_equal(press(KEY_ESCAPE).wish, WISH_NOTHING);
    assert_int_equal(menu.screen, SCREEN_TITLE);
}

TEST(cancelling_leads_back_to_the_form_and_on_a_server_there_is_no_pause)
{
    start_on(SCREEN_TITLE);
    choose_by_keys("Host a match");
    choose_by_keys("Start");
    assert_int_equal(press(KEY_ESCAPE).wish, WISH_CANCEL);
    assert_true(menu.screen == SCREEN_HOST && menu.row == row_named("Start"));
    press(KEY_ESCAPE);
    assert_int_equal(menu.screen, SCREEN_TITLE);

    start_on(SCREEN_NONE);
    menu.server = "a server";
    press(KEY_ESCAPE);
    choose_by_keys("Settings");
    press(KEY_ESCAPE);
    assert_int_equal(menu.screen, SCREEN_ONLINE);
}

/* As from a window, where a press ends the frame. KEY_ALT does nothing. */
static menu_outcome type(const char *text, input_key then)
{
    (void)snprintf(screen.typed, sizeof screen.typed, "%s", text);

    menu_outcome outcome = press(then);

    *screen.typed = '\0';
    return outcome;
}

TEST(text_goes_to_the_chosen_row_and_letters_do_nothing_else)
{
    start_on(SCREEN_JOIN);
    assert_true(game_menu_takes_text(&menu));
    assert_true(type("local", 'S').has_changed_settings);
    type("host:12", KEY_SPACE);

    screen.mouse_motion.x = 1;
    point_at("Name", 0.5);
    type("3", KEY_TAB);
    type("open ", KEY_ALT);
    type("sesame", KEY_ENTER);
    type("Ada", KEY_DOWN);
    screen.mouse_motion.x = 0;
    assert_false(type("d", 'D').has_changed_settings);

    assert_string_equal(chosen.texts[TEXT_ADDRESS], "localhost:123");
    assert_string_equal(chosen.texts[TEXT_PASSWORD], "open sesame");
    assert_string_equal(chosen.texts[TEXT_NAME], "Ada");

    assert_false(choose_by_mouse("Address").has_chosen);
    assert_int_equal(menu.row, row_named("Address"));
    press(KEY_ESCAPE);
    assert_false(game_menu_takes_text(&menu));
}

TEST(a_text_is_edited_by_whole_characters_and_keeps_its_form)
{
    static const struct {
        text_id which;
        const char *typed, *kept, *shown;
    } cases[] = {
        {TEXT_NAME, "\bZo\xC3\xAB\b\xC3\xA9", "Zo\xC3\xA9", "Zo\xC3\xA9"},
        {TEXT_NAME, "1234567890123456789012\xC3\xA9", "1234567890123456789012", "1234567890123456789012"},
        {TEXT_ADDRESS, "old\x7F new :1\xC3\xA9", "new:1", "new:1"},
        {TEXT_HOST_PORT, "-1x234567", "12345", "12345"},
        {TEXT_PASSWORD, "a \xC3\xA9", "a \xC3\xA9", "***"},
        {TEXT_HOST_PASSWORD, "ab", "ab", "**"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char shown[TEXT_SIZE];

        chosen = usual_settings();
        assert_true(type_into(&chosen, cases[i].which, cases[i].typed));
        text_as_shown(&chosen, cases[i].which, shown);
        assert_string_equal(chosen.texts[cases[i].which], cases[i].kept);
        assert_string_equal(shown, cases[i].shown);
    }
}

TEST(names_go_round_and_numbers_stop_at_their_ends)
{
    start_on(SCREEN_FACTION);
    assert_true(press(KEY_LEFT).has_changed_settings);
    assert_int_equal(chosen.faction, FACTION_DELVER);
    press('D');
    assert_int_equal(chosen.faction, FACTION_VEIL);

    choose_by_keys("Difficulty");
    assert_int_equal(chosen.skill, DIFFICULTY_HARD);

    walk_to("Bots", 'S');

    for (int i = 0; i < MOST_SHIPS; i++)
        press(PAD_RIGHT);

    assert_false(press(PAD_RIGHT).has_changed_settings);
    assert_int_equal(chosen.bot_count, MOST_SHIPS - 1);
}

TEST(the_mouse_turns_choices_and_drags_sliders)
{
    start_on(SCREEN_SETTINGS);
    point_at("Quality", 0.05);
    press(MOUSE_LEFT);
    assert_int_equal(chosen.quality, QUALITY_HIGH);

    choose_by_mouse("Invert pitch");
    assert_true(chosen.inverts_pitch);

    choose_by_mouse("Volume");
    assert_near(chosen.volume, 0.5, 0);

    /* The hold lasts beyond the row, until the button is let go. */
    screen.held[MOUSE_LEFT] = true;
    screen.mouse_motion.x = 1;
    point_at("Sensitivity", 3);
    assert_true(lean(0, 0).has_changed_settings);
    assert_near(chosen.volume, 1, 0);

    screen.held[MOUSE_LEFT] = false;
    point_at("Sensitivity", 0.1);
    assert_false(lean(0, 0).has_changed_settings);
    assert_int_equal(menu.row, row_named("Sensitivity"));
    assert_near(chosen.sensitivity, 1, 0);
}

TEST(a_resting_mouse_leaves_the_choice_to_the_keys)
{
    start_on(SCREEN_TITLE);
    point_at("Quit", 0.5);
    press(KEY_DOWN);
    assert_int_equal(menu.row, 1);

    screen.mouse = (scree_vec2){1200, 10};
    assert_false(press(MOUSE_LEFT).has_chosen);
}

TEST(a_notice_stays_until_the_next_choice)
{
    start_on(SCREEN_TITLE);
    menu.notice = "a damaged file";
    press(KEY_DOWN);
    assert_non_null(menu.notice);
    press(KEY_ENTER);
    assert_null(menu.notice);
}

TEST(a_stick_moves_one_row_for_each_lean)
{
    start_on(SCREEN_NONE);
    lean(0, 1);
    press(PAD_START);
    assert_false(lean(0, 1).has_moved);

    lean(0, 0);
    assert_true(lean(0, 0.7).has_moved);
    assert_false(lean(0, 0.5).has_moved);
    assert_false(lean(0, 0.7).has_moved);
    assert_int_equal(menu.row, 1);

    lean(0, -1);
    assert_int_equal(menu.row, 0);

    start_on(SCREEN_RESULT);
    lean(1, 0);
    assert_int_equal(menu.row, 1);
}

TEST(rows_lie_within_a_picture_of_any_size)
{
    static const uint32_t sizes[][2] = {{480, 270}, {1280, 720}, {3840, 2160},
                                        {600, 900}, {3440, 600}, {0, 0}};

    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
        for (menu_screen which = 0; which < SCREEN_NONE; which++) {
            easel board = menu_easel(NULL, &(input){.width = sizes[i][0], .height = sizes[i][1]});

            for (uint32_t row = 0; row < count_menu_rows(menu_page_of(which)); row++) {
                easel_box box = menu_row_box(&board, menu_page_of(which), row);

                assert_true(box.x > 0 && box.x + box.width < board.width);
                assert_true(box.y > 0 && box.y + box.height < board.height);
            }
        }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_link_leads_where_it_says_by_any_device),
        cmocka_unit_test(in_flight_only_the_pause_counts_and_escape_retraces_the_way),
        cmocka_unit_test(cancelling_leads_back_to_the_form_and_on_a_server_there_is_no_pause),
        cmocka_unit_test(text_goes_to_the_chosen_row_and_letters_do_nothing_else),
        cmocka_unit_test(a_text_is_edited_by_whole_characters_and_keeps_its_form),
        cmocka_unit_test(names_go_round_and_numbers_stop_at_their_ends),
        cmocka_unit_test(the_mouse_turns_choices_and_drags_sliders),
        cmocka_unit_test(a_resting_mouse_leaves_the_choice_to_the_keys),
        cmocka_unit_test(a_notice_stays_until_the_next_choice),
        cmocka_unit_test(a_stick_moves_one_row_for_each_lean),
        cmocka_unit_test(rows_lie_within_a_picture_of_any_size),
    };

    return RUN_TESTS(tests);
}
