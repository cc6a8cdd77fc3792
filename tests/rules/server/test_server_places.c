/* Bots that fill a server, give way to players, and keep the sides even. */

#include "rules/server/venue.h"

static void assert_seated(const venue *place, int concord, int drift, int bot_count)
{
    const caller *witness = &place->callers[0];
    int sides[SIDE_COUNT] = {0}, bots_seen = 0;

    for (int i = 0; i < MOST_SHIPS; i++) {
        const ship_state *ship = &served_state(place)->ships[i];

        sides[side_of(ship->next_faction)] += ship->is_present;
        bots_seen += ship->is_bot;

        if (witness->round > 0) {
            assert_int_equal(witness->pilots[i].is_present, ship->is_present);
            assert_int_equal(witness->pilots[i].is_bot, ship->is_bot);
            assert_string_equal(witness->pilots[i].name, ship->name);
        }
    }

    assert_int_equal(sides[SIDE_CONCORD], concord);
    assert_int_equal(sides[SIDE_DRIFT], drift);
    assert_int_equal(bots_seen, bot_count);
}

TEST(bots_give_way_to_players_and_come_back)
{
    const int seated[][3] = {{2, 2, 3}, {2, 2, 2}, {1, 3, 1}, {0, 4, 0}, {0, 5, 0}};
    venue *place = venue_open((server_desc){.bot_count = 4});

    assert_seated(place, 2, 2, 4);

    for (size_t i = 0; i < COUNT_OF(seated); i++) {
        join_server(place, "Pilot", FACTION_DELVER);
        await_roster(place, &place->callers[0]);
        assert_seated(place, seated[i][0], seated[i][1], seated[i][2]);
    }

    for (size_t i = COUNT_OF(seated) - 1; i > 0; i--) {
        leave_server(place, &place->callers[i]);
        assert_seated(place, seated[i - 1][0], seated[i - 1][1], seated[i - 1][2]);
    }

    assert_int_equal(server_get_stats(place->host).dropped, 0);
    venue_close(place);
}

TEST(bots_fly_and_leave_a_players_ship_alone)
{
    venue *place = venue_open((server_desc){.bot_count = 2});
    caller *player = join_server(place, "Pilot", FACTION_VEIL);
    const ship_state *ships = served_state(place)->ships;

    venue_run(place, TICKS_PER_SECOND);
    assert_near(length_of(ships[player->ship].velocity), 0, 1e-6);
    assert_that(length_of(ships[1 - player->ship].velocity) > 1);
    venue_close(place);
}

TEST(a_player_changes_sides_with_his_next_life_and_a_bot_makes_up_for_it)
{
    venue *place = venue_open((server_desc){.bot_count = 4, .skill = DIFFICULTY_HARD});
    caller *player = join_server(place, "Pilot", FACTION_VEIL);
    const ship_state *ship = &served_state(place)->ships[player->ship];

    say(player, &(message){.kind = MESSAGE_FACTION, .faction = FACTION_DELVER});
    STEP_UNTIL(place, ship->next_faction == FACTION_DELVER);
    assert_int_equal(ship->faction, FACTION_VEIL);
    assert_seated(place, 2, 2, 3);

    STEP_UNTIL(place, ship->faction == FACTION_DELVER);
    assert_int_equal(ship->deaths, 1);
    venue_close(place);
}

TEST(one_who_leaves_and_comes_back_waits_and_pays_as_for_a_lost_ship)
{
    venue *place = venue_open((server_desc){0});
    const match_state *truth = served_state(place);
    const uint32_t *ore = &truth->sides[SIDE_DRIFT].ore;

    join_server(place, "Witness", FACTION_VEIL);
    leave_server(place, join_server(place, "Pilot", FACTION_REAVER));
    assert_int_equal(*ore, STARTING_ORE);

    caller *back = call_server(place);
    const message hello = hello_of("Alias", FACTION_REAVER, "");
    uint32_t start = truth->tick;

    say(back, &hello);
    STEP_UNTIL(place, back->round > 0 && truth->ships[back->ship].is_alive);
    assert_that(truth->tick - start >= RESPAWN_SECONDS * TICKS_PER_SECOND);
    assert_int_equal(*ore, STARTING_ORE - RESPAWN_ORE);
    assert_plays_on(place, back);

    /* That is paid once. */
    assert_true(truth->ships[join_server(place, "New", FACTION_DELVER)->ship].is_alive);
    assert_int_equal(*ore, STARTING_ORE - RESPAWN_ORE);
    venue_close(place);
}

TEST(the_roster_comes_again_with_pings)
{
    venue *place = venue_open((server_desc){.bot_count = 2});
    caller *player = join_server(place, "Pilot", FACTION_VEIL);

    STEP_UNTIL(place, player->counts[MESSAGE_ROSTER] == 3);
    assert_that(player->pilots[player->ship].ping > 0);
    assert_int_equal(player->pilots[1 - player->ship].ping, 0);
    assert_that(server_get_stats(place->host).ticks > TICKS_PER_SECOND);
    venue_close(place);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bots_give_way_to_players_and_come_back),
        cmocka_unit_test(bots_fly_and_leave_a_players_ship_alone),
        cmocka_unit_test(a_player_changes_sides_with_his_next_life_and_a_bot_makes_up_for_it),
        cmocka_unit_test(one_who_leaves_and_comes_back_waits_and_pays_as_for_a_lost_ship),
        cmocka_unit_test(the_roster_comes_again_with_pings),
    };

    return RUN_TESTS(tests);
}
