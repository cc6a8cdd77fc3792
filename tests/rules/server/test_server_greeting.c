/* Who is let into a server, under what name, and who is turned away. */

#include "rules/server/venue.h"

#include "rules/server/guests.h"

TEST(another_version_is_refused)
{
    venue *place = venue_open((server_desc){0});
    caller *good = join_server(place, "Good", FACTION_VEIL);
    message hello = hello_of("New", FACTION_VEIL, "");

    hello.version++;
    assert_dropped(place, greet_server(place, hello), REFUSAL_VERSION);
    assert_plays_on(place, good);
    assert_int_equal(server_get_stats(place->host).joined, 1);
    assert_int_equal(server_get_stats(place->host).dropped, 1);
    venue_close(place);
}

TEST(only_the_very_password_is_accepted_and_none_is_logged)
{
    const char *const wrong[] = {"", "sesam", "sesame!", "Sesame"};
    venue *place = venue_open((server_desc){.password = "sesame"});
    caller *good = greet_server(place, hello_of("Good", FACTION_VEIL, "sesame"));

    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        caller *refused = greet_server(place, hello_of("Guess", FACTION_VEIL, wrong[i]));

        assert_dropped(place, refused, REFUSAL_PASSWORD);
        assert_int_equal(refused->round, 0);
    }

    assert_plays_on(place, good);
    assert_null(strstr(place->log, "esam"));
    venue_close(place);
}

TEST(guesses_are_answered_slowly_and_one_who_knows_gets_his_turn)
{
    enum {
        GUESSES = FREE_GUESSES + 6
    };

    venue *place = venue_open((server_desc){.password = "sesame", .hello_seconds = 1000});
    caller *good = greet_server(place, hello_of("Good", FACTION_VEIL, "sesame"));
    const message wrong = hello_of("Guess", FACTION_VEIL, "barley");
    const message right = hello_of("Late", FACTION_VEIL, "sesame");

    /* One who knows calls amid the guesses, and from the same machine. */
    for (int i = 0; i < GUESSES; i++)
        call_server(place);

    caller *late = call_server(place), *last = call_server(place);
    uint64_t start = server_get_stats(place->host).ticks;

    for (caller *each = good + 1; each <= last; each++)
        say(each, each == late ? &right : &wrong);

    say(late, &(message){.kind = MESSAGE_FACTION, .faction = FACTION_DELVER});
    STEP_UNTIL(place, late->round > 0 || late->has_parted);

    /* A right guess is told no sooner than a wrong one would be. */
    assert_that(server_get_stats(place->host).ticks - start >=
                (uint64_t)(GUESSES + 1 - FREE_GUESSES) * TICKS_PER_GUESS);
    assert_plays_on(place, late);
    assert_int_equal(served_state(place)->ships[late->ship].faction, FACTION_DELVER);

    assert_dropped(place, last, REFUSAL_PASSWORD);
    assert_int_equal(server_get_stats(place->host).dropped, GUESSES + 1);
    assert_plays_on(place, good);
    venue_close(place);
}

TEST(a_guesser_holds_up_only_his_own_machine_and_is_forgiven_in_time)
{
    guesser_list guessers = {0};
    const machine own = machine_of("127.0.0.1:1000"), again = machine_of("127.0.0.1:2000");
    const machine other = machine_of("127.0.0.11:1000");

    for (uint64_t tick = 0; tick < 2000; tick += 1000) {
        for (int i = 0; i < FREE_GUESSES; i++) {
            assert_true(may_guess(&guessers, &own, tick));
            note_wrong_guess(&guessers, &own, tick);
        }

        /* No crowd of single guesses makes the server forget him. */
        for (int i = 0; i < 2 * MOST_GUESSERS; i++) {
            machine stranger;

            (void)snprintf(stranger.address, sizeof stranger.address, "127.1.%d.%d", i / 256, i % 256);
            note_wrong_guess(&guessers, &stranger, tick);
        }

        assert_true(may_guess(&guessers, &other, tick));
        assert_false(may_guess(&guessers, &again, tick + TICKS_PER_GUESS - 1));
        assert_true(may_guess(&guessers, &again, tick + TICKS_PER_GUESS));
    }
}

TEST(an_open_server_ignores_a_password)
{
    venue *place = venue_open((server_desc){0});

    assert_plays_on(place, greet_server(place, hello_of("Good", FACTION_VEIL, "needless")));
    venue_close(place);
}

TEST(a_full_server_refuses_until_a_player_leaves)
{
    venue *place = venue_open((server_desc){.bot_count = MOST_SHIPS});

    for (int i = 0; i < MOST_SHIPS; i++)
        join_server(place, "Pilot", FACTION_VEIL);

    assert_dropped(place, greet_server(place, hello_of("Late", FACTION_VEIL, "")), REFUSAL_FULL);
    leave_server(place, &place->callers[5]);
    assert_plays_on(place, join_server(place, "Later", FACTION_DELVER));
    assert_plays_on(place, &place->callers[0]);
    venue_close(place);
}

TEST(a_connection_that_says_nothing_is_dropped_in_time)
{
    venue *place = venue_open((server_desc){.hello_seconds = 2});
    caller *good = join_server(place, "Good", FACTION_VEIL);

    assert_dropped(place, call_server(place), REFUSAL_NO_HELLO);
    assert_plays_on(place, good);
    venue_close(place);
}

TEST(silent_connections_keep_no_player_out)
{
    venue *place = venue_open((server_desc){.hello_seconds = 1000});
    caller *good = join_server(place, "Good", FACTION_VEIL);

    for (int i = 0; i < MOST_GUESTS + 10; i++)
        call_server(place);

    assert_plays_on(place, join_server(place, "Late", FACTION_REAVER));
    assert_plays_on(place, good);
    assert_dropped(place, &place->callers[1], REFUSAL_NO_HELLO);
    assert_false(place->callers[MOST_GUESTS].has_parted);
    venue_close(place);
}

TEST(names_are_plain_and_unique)
{
    venue *place = venue_open((server_desc){.bot_count = 12});
    char bot_name[NAME_SIZE];

    memcpy(bot_name, served_state(place)->ships[0].name, NAME_SIZE);

    const char *const names[] = {"Ann", "Ann",         "Ann",         "\x1b[2J%s\nround 9",
                                 "",    "ééééééééééé", "ééééééééééé", bot_name};
    const caller *last = NULL;

    for (size_t i = 0; i < COUNT_OF(names); i++)
        last = join_server(place, names[i], FACTION_REAVER);

    for (int i = 0; i < 12; i++) {
        assert_that(last->pilots[i].is_present && last->pilots[i].name[0] != 0);
        assert_string_equal(last->pilots[i].name, served_state(place)->ships[i].name);

        for (int j = 0; j < i; j++)
            assert_string_not_equal(last->pilots[i].name, last->pilots[j].name);
    }

    assert_string_equal(last->pilots[place->callers[0].ship].name, "Ann");
    assert_string_equal(last->pilots[place->callers[2].ship].name, "Ann 3");
    assert_string_equal(last->pilots[place->callers[6].ship].name, "ééééééééé 2");
    assert_logged(place, "Ann 3 at 127.0.0.1:");
    venue_close(place);
}

TEST(a_server_that_cannot_be_is_refused)
{
    venue *place = venue_open((server_desc){0});
    char password[PASSWORD_SIZE + 1] = {0}, taken[32];

    memset(password, 'x', PASSWORD_SIZE);
    (void)snprintf(taken, sizeof taken, "127.0.0.1:%d", server_get_stats(place->host).port);

    const server_desc wrong[] = {{.address = "127.0.0.1:0", .bot_count = MOST_SHIPS + 1},
                                 {.address = "127.0.0.1:0", .skill = DIFFICULTY_COUNT},
                                 {.address = "127.0.0.1:0", .password = password},
                                 {.address = "127.0.0.1:0", .hello_seconds = -1},
                                 {.address = "127.0.0.1:65536"},
                                 {.address = taken}};

    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        scree_error error = {0};

        assert_null(server_create(place->context, &wrong[i], stage_shipyard(), &error));
        assert_that(error.code != SCREE_OK && error.message[0] != 0);
    }

    venue_close(place);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(another_version_is_refused),
        cmocka_unit_test(only_the_very_password_is_accepted_and_none_is_logged),
        cmocka_unit_test(guesses_are_answered_slowly_and_one_who_knows_gets_his_turn),
        cmocka_unit_test(a_guesser_holds_up_only_his_own_machine_and_is_forgiven_in_time),
        cmocka_unit_test(an_open_server_ignores_a_password),
        cmocka_unit_test(a_full_server_refuses_until_a_player_leaves),
        cmocka_unit_test(a_connection_that_says_nothing_is_dropped_in_time),
        cmocka_unit_test(silent_connections_keep_no_player_out),
        cmocka_unit_test(names_are_plain_and_unique),
        cmocka_unit_test(a_server_that_cannot_be_is_refused),
    };

    return RUN_TESTS(tests);
}
