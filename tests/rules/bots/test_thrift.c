/* How bots dig for ore, and spend it. */

#include "rules/bots/spending.h"
#include "rules/support/sortie.h"

/* Enough of them that a bot on patrol is seldom far from one. */
static void add_rocks(sortie *flight)
{
    for (int i = 0; i < 8; i++)
        add_rock(&flight->scene, 25, (vec3){i & 1 ? 70 : -70, i & 2 ? 70 : -70, i & 4 ? 70 : -70},
                 (vec3){0, 1, 0});
}

/* A match's state with a pilot for the Drift, at a tick in which bots buy. */
static match_state *state_with(side_state drift)
{
    static match_state game;

    game = (match_state){.tick = TICKS_PER_SECOND, .kills_to_win = KILLS_TO_WIN};
    game.sides[SIDE_DRIFT] = drift;
    game.ships[0] = (ship_state){.is_present = true, .faction = FACTION_REAVER};
    return &game;
}

TEST(a_bot_left_in_peace_digs_with_bolts_or_with_its_beam)
{
    for (faction which = FACTION_REAVER; which <= FACTION_DELVER; which++) {
        sortie flight = sortie_open(NULL);
        int32_t bot = add_bot(&flight, which, DIFFICULTY_NORMAL, (vec3){0});

        add_rocks(&flight);
        fly_seconds(&flight, BOT_MINING_PAUSE + 30);

        assert_that(flight.scene.ships[bot].ore > RESPAWN_ORE / 2.0);
        assert_int_equal(flight.scene.event_counts[EVENT_FIRED] > 0, which != FACTION_DELVER);
        assert_int_equal(flight.scene.ships[bot].deaths, 0);
        sortie_close(&flight);
    }
}

TEST(a_bot_digs_sooner_for_a_side_that_is_short_of_ore)
{
    for (int is_short = 0; is_short <= 1; is_short++) {
        sortie flight = sortie_open(NULL);
        int32_t bot = add_bot(&flight, FACTION_DELVER, DIFFICULTY_NORMAL, (vec3){0});
        int32_t player = add_ship(&flight.scene, FACTION_REAVER, (vec3){400, 0, 0});

        add_rocks(&flight);
        flight.scene.controls[player].buttons = is_short ? BUTTON_BUY_GUNS : 0;
        fly_seconds(&flight, BOT_MINING_PAUSE - 1);
        assert_int_equal(flight.scene.ships[bot].ore > 0, is_short);
        sortie_close(&flight);
    }
}

TEST(bots_keep_a_reserve_for_new_ships)
{
    match_state *game = state_with((side_state){0});
    side_state *drift = &game->sides[SIDE_DRIFT];
    upgrade wanted = wanted_upgrade(game, SIDE_DRIFT);

    assert_that(ore_reserve(game, SIDE_DRIFT) >= RESPAWN_ORE);
    drift->ore = upgrade_cost(drift, wanted) + ore_reserve(game, SIDE_DRIFT) - 1;
    assert_int_equal(button_to_buy(game, SIDE_DRIFT), 0);

    drift->ore++;
    assert_int_equal(button_to_buy(game, SIDE_DRIFT), upgrade_traits_of(wanted)->button);
}

TEST(bots_buy_drills_only_early_and_nothing_that_is_full)
{
    match_state *game = state_with((side_state){10000, {MOST_UPGRADE_LEVEL, MOST_UPGRADE_LEVEL, 0}});

    assert_int_equal(button_to_buy(game, SIDE_DRIFT), BUTTON_BUY_DRILLS);

    game->scores[SIDE_CONCORD] = KILLS_TO_WIN - 5;
    assert_int_equal(button_to_buy(game, SIDE_DRIFT), 0);

    game->sides[SIDE_DRIFT].levels[UPGRADE_ARMOR]--;
    assert_int_equal(button_to_buy(game, SIDE_DRIFT), BUTTON_BUY_ARMOR);
}

TEST(bots_leave_the_buying_to_a_player_of_their_own_side)
{
    sortie flight = sortie_open(NULL);
    const side_state *sides = flight.scene.state->sides;
    int32_t player = add_ship(&flight.scene, FACTION_VEIL, (vec3){-400, 0, 0});

    add_bot(&flight, FACTION_BASTION, DIFFICULTY_NORMAL, (vec3){-400, 50, 0});
    add_bot(&flight, FACTION_REAVER, DIFFICULTY_NORMAL, (vec3){400, 0, 0});
    fly_seconds(&flight, 2);
    assert_that(sides[SIDE_CONCORD].ore == STARTING_ORE && sides[SIDE_DRIFT].ore < STARTING_ORE);

    match_leave(flight.scene.game, player);
    fly_seconds(&flight, 2);
    assert_that(sides[SIDE_CONCORD].ore < STARTING_ORE);
    sortie_close(&flight);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bot_left_in_peace_digs_with_bolts_or_with_its_beam),
        cmocka_unit_test(a_bot_digs_sooner_for_a_side_that_is_short_of_ore),
        cmocka_unit_test(bots_keep_a_reserve_for_new_ships),
        cmocka_unit_test(bots_buy_drills_only_early_and_nothing_that_is_full),
        cmocka_unit_test(bots_leave_the_buying_to_a_player_of_their_own_side),
    };

    return RUN_TESTS(tests);
}
