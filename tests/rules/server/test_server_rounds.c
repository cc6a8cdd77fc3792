/* A server's rounds, and what becomes of one that fails. */

#include "rules/server/venue.h"

TEST(a_new_round_follows_the_intermission_with_the_same_players)
{
    venue *place = venue_open(
        (server_desc){.seed = 7, .bot_count = 3, .round = &(match_desc){.asteroid_count = 2, .seconds = 2}});
    caller *player = join_server(place, "Pilot", FACTION_VEIL);
    uint64_t first_field = matter_hash(player->stuff);

    say(player, &(message){.kind = MESSAGE_FACTION, .faction = FACTION_REAVER});
    STEP_UNTIL(place, served_state(place)->has_ended);
    assert_logged(place, "round 1 has ended");

    venue_run(place, INTERMISSION_SECONDS * TICKS_PER_SECOND);
    assert_int_equal(server_get_stats(place->host).round, 1);
    venue_step(place);
    assert_int_equal(server_get_stats(place->host).round, 2);

    /* One that was under way is harmless. */
    send_inputs(player, (input_packet){.round = 1, .last_input = 1, .count = 1, .last_snapshot = 100});
    STEP_UNTIL(place, player->round == 2);
    assert_plays_on(place, player);

    const match_state *now = served_state(place);

    assert_that(player->seed == 8 && now->round == 2 && !now->has_ended);
    assert_that(now->ships[2].is_present && !now->ships[3].is_present);
    assert_int_equal(now->ships[player->ship].faction, FACTION_REAVER);
    await_roster(place, player);
    assert_string_equal(player->pilots[player->ship].name, "Pilot");
    assert_int_not_equal(matter_hash(player->stuff), first_field);
    assert_int_equal(matter_hash(player->stuff), server_get_stats(place->host).geometry_hash);
    venue_close(place);
}

/* Until the next failure. A welcome needs more memory than the heap keeps at hand. */
static scree_status starve(venue *place, scree_error *error)
{
    uint64_t failures = server_get_stats(place->host).failures;
    scree_status status = SCREE_OK;

    for (int i = 0; i < MOST_WAITING_STEPS && server_get_stats(place->host).failures == failures; i++) {
        test_allocator_refuse_after(&place->allocator, 0);
        status = server_step(place->host, error);
    }

    test_allocator_stop_refusing(&place->allocator);
    assert_int_equal(server_get_stats(place->host).failures, failures + 1);
    return status;
}

static void knock(venue *place)
{
    message hello = hello_of("Late", FACTION_REAVER, "");

    say(call_server(place), &hello);
}

TEST(an_error_in_a_round_is_logged_and_all_go_on_in_the_next)
{
    venue *place = venue_open((server_desc){.round = &(match_desc){.asteroid_count = 2}});
    caller *player = join_server(place, "Pilot", FACTION_VEIL);

    knock(place);
    assert_ok(starve(place, NULL));
    assert_logged(place, "round 1 has failed: out of memory");

    STEP_UNTIL(place, player->round == 2 && place->callers[1].round == 2);
    assert_plays_on(place, player);
    assert_plays_on(place, &place->callers[1]);
    assert_int_equal(matter_hash(player->stuff), server_get_stats(place->host).geometry_hash);
    venue_close(place);
}

TEST(errors_that_keep_coming_end_the_server_with_their_cause)
{
    venue *place = venue_open((server_desc){.round = &(match_desc){.asteroid_count = 2}});
    caller *player = join_server(place, "Pilot", FACTION_VEIL);
    scree_error error = {0};

    knock(place);
    assert_ok(starve(place, &error));
    assert_ok(starve(place, &error));
    assert_int_equal(starve(place, &error), SCREE_OUT_OF_MEMORY);
    assert_error(&error, SCREE_OUT_OF_MEMORY);

    end_server(place);
    STEP_UNTIL(place, player->has_parted);
    assert_int_equal(player->counts[MESSAGE_FAREWELL], 0);
    venue_close(place);
}

TEST(wherever_memory_fails_in_a_fight_the_players_end_with_the_servers_geometry)
{
    for (uint64_t passes = 0; passes < 40; passes += 1 + passes / 2) {
        venue *place = venue_open((server_desc){
            .bot_count = 6, .skill = DIFFICULTY_HARD, .round = &(match_desc){.asteroid_count = 2}});
        caller *player = join_server(place, "Pilot", FACTION_VEIL);

        test_allocator_refuse_after(&place->allocator, passes);

        for (int i = 0; i < MOST_WAITING_STEPS && place->allocator.refusals == 0; i++)
            venue_step(place);

        assert_int_equal(place->allocator.refusals, 1);
        STEP_UNTIL(place, player->round == 1 + server_get_stats(place->host).failures);
        assert_plays_on(place, player);
        assert_int_equal(matter_hash(player->stuff), server_get_stats(place->host).geometry_hash);
        venue_close(place);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_round_follows_the_intermission_with_the_same_players),
        cmocka_unit_test(an_error_in_a_round_is_logged_and_all_go_on_in_the_next),
        cmocka_unit_test(errors_that_keep_coming_end_the_server_with_their_cause),
        cmocka_unit_test(wherever_memory_fails_in_a_fight_the_players_end_with_the_servers_geometry),
    };

    return RUN_TESTS(tests);
}
