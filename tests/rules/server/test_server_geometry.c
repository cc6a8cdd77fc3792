/* What a server tells of its geometry: blows, checks, saves, and the last hash. */

#include "rules/server/venue.h"

#include "rules/server/guests.h"

static venue *open_field(uint32_t asteroid_count)
{
    return venue_open((server_desc){.seed = 4, .round = &(match_desc){.asteroid_count = asteroid_count}});
}

static void strike_thing(venue *place, uint32_t index, double damage)
{
    const thing_state *thing = &served_state(place)->things[index];
    strike hit = {.target = thing->id,
                  .at = thing->center,
                  .normal = {0, 1, 0},
                  .direction = {0, -1, 0},
                  .radius = 3,
                  .depth = 2 * thing->radius,
                  .damage = damage,
                  .ship = NO_SHIP};

    assert_ok(field_strike(match_field(place->host->round.game), &hit, NULL, NULL));
}

static void assert_has_geometry(const venue *place, const caller *who)
{
    assert_int_equal(matter_hash(who->stuff), server_get_stats(place->host).geometry_hash);
}

TEST(early_and_late_players_have_the_servers_geometry_to_the_end)
{
    venue *place = open_field(6);
    caller *early = join_server(place, "Early", FACTION_VEIL);

    strike_thing(place, 0, 1);
    strike_thing(place, 1, 1e9);
    venue_run(place, 5);

    /* Blows fall in the very tick in which it is welcomed. */
    caller *late = call_server(place);
    message hello = hello_of("Late", FACTION_REAVER, "");

    say(late, &hello);
    strike_thing(place, 2, 1);
    STEP_UNTIL(place, late->round == 1);

    strike_thing(place, 0, 1e9);
    strike_thing(place, served_state(place)->thing_count - 1, 1e9);
    venue_run(place, TICKS_PER_SECOND);

    uint64_t hash = server_get_stats(place->host).geometry_hash;

    assert_in_range(server_get_stats(place->host).most_bytes_per_second, 1000, 32000);
    end_server(place);

    for (const caller *each = early; each <= late; each++) {
        STEP_UNTIL(place, each->has_parted);
        assert_that(each->blow_count >= 2 && each->check_count > 30 && each->miss_count == 0);
        assert_that(each->farewell_hash == hash && matter_hash(each->stuff) == hash);
        assert_int_equal(each->reason, PARTING_GOODBYE);
    }

    venue_close(place);
}

TEST(a_tick_with_more_blows_than_a_message_holds_is_told_whole)
{
    venue *place = open_field(0);
    caller *player = join_server(place, "Pilot", FACTION_VEIL);

    for (int i = 0; i < MOST_BLOWS_IN_MESSAGE + 2; i++) {
        body_state motion = {.at = {{6.0 * i - 200, 0, 0}, {.w = 1}}};

        assert_that(
            field_add_asteroid(match_field(place->host->round.game), 1, SMALLEST_GROWTH, &motion, NULL));
    }

    STEP_UNTIL(place, player->check_count >= MOST_BLOWS_IN_MESSAGE + 2 && player->blow_count > 0);
    assert_int_equal(player->miss_count, 0);
    assert_has_geometry(place, player);
    venue_close(place);
}

TEST(a_thing_that_nobody_touches_is_checked_and_can_be_fetched)
{
    venue *place = open_field(8);
    caller *player = join_server(place, "Pilot", FACTION_VEIL);
    blow_outcome outcome;

    assert_ok(matter_take(player->stuff, &(blow){.kind = BLOW_REMOVE, .target = 8}, &outcome, NULL));
    STEP_UNTIL(place, player->last_missed == 8);

    say(player, &(message){.kind = MESSAGE_FETCH, .thing = 8});
    STEP_UNTIL(place, player->last_fetched == 8);
    assert_has_geometry(place, player);

    say(player, &(message){.kind = MESSAGE_FETCH, .thing = 999});
    STEP_UNTIL(place, player->last_fetched == 999);
    assert_int_equal(player->fetched_size, 0);
    venue_close(place);
}

TEST(a_thing_too_many_is_found_and_a_fetch_of_all_mends_it)
{
    venue *place = open_field(2);
    caller *player = join_server(place, "Pilot", FACTION_VEIL);
    blow_outcome outcome;

    assert_ok(matter_take(player->stuff, &(blow){.kind = BLOW_GROW, .radius = 5}, &outcome, NULL));
    STEP_UNTIL(place, player->miss_count > 0);

    say(player, &(message){.kind = MESSAGE_FETCH, .thing = EVERY_THING});
    STEP_UNTIL(place, player->counts[MESSAGE_SAVE] == 1);
    assert_has_geometry(place, player);
    venue_close(place);
}

TEST(one_who_fetches_without_end_gets_only_his_allowance_and_holds_up_nobody)
{
    venue *place = open_field(0);
    caller *modest = join_server(place, "Modest", FACTION_VEIL),
           *greedy = join_server(place, "Greedy", FACTION_VEIL);

    for (thing_id i = 0; i < 20 * TICKS_PER_SECOND; i++) {
        say(greedy, &(message){.kind = MESSAGE_FETCH, .thing = 1 + i});
        venue_step(place);
    }

    /* Four a second, and 20 seconds ahead. */
    assert_in_range(server_get_stats(place->host).fetches, 100, 4 * (20 + 20) + 1);

    uint64_t asked_at = server_get_stats(place->host).ticks;

    say(modest, &(message){.kind = MESSAGE_FETCH, .thing = EVERY_THING});
    STEP_UNTIL(place, modest->counts[MESSAGE_SAVE] == 1);
    assert_that(server_get_stats(place->host).ticks < asked_at + 10);
    assert_plays_on(place, greedy);
    venue_close(place);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(early_and_late_players_have_the_servers_geometry_to_the_end),
        cmocka_unit_test(a_tick_with_more_blows_than_a_message_holds_is_told_whole),
        cmocka_unit_test(a_thing_that_nobody_touches_is_checked_and_can_be_fetched),
        cmocka_unit_test(a_thing_too_many_is_found_and_a_fetch_of_all_mends_it),
        cmocka_unit_test(one_who_fetches_without_end_gets_only_his_allowance_and_holds_up_nobody),
    };

    return RUN_TESTS(tests);
}
