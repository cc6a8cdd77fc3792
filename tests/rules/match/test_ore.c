/* The sides' pools: what fills them, and what they buy. */

#include "rules/support/stage.h"

enum {
    DIGGER,
    FRIEND,
    ENEMY,
};

#define RICH_ROCK 40 /* the seed of one with ore through its middle */

/* The digger looks at the enemy. */
static stage open_trio(const match_desc *desc)
{
    stage scene = stage_open(desc, NULL);

    add_ship(&scene, FACTION_DELVER, (vec3){0});
    add_ship(&scene, FACTION_REAVER, (vec3){200, 0, 0});
    add_ship(&scene, FACTION_VEIL, (vec3){0, 0, -GUNS_MEET_AT});
    lose_shelter(&scene);
    return scene;
}

static void tap(stage *scene, int32_t ship, uint8_t buttons)
{
    scene->controls[ship].buttons = buttons;
    run_ticks(scene, 1);
    scene->controls[ship].buttons = 0;
    run_ticks(scene, 1);
}

/* Bores through a fresh rock, well away from the others, and gives the ore that it brought. */
static double bore_rock(stage *scene)
{
    double before = scene->ships[DIGGER].ore;

    put_ship(scene, DIGGER, (vec3){0, 150, 0}, (vec3){0});
    assert_that(field_add_asteroid(match_field(scene->game), RICH_ROCK, 30,
                                   &(body_state){.at = {{0, 150, -55}, NO_ROTATION}}, NULL));
    scene->controls[DIGGER].buttons = BUTTON_ABILITY;
    run_seconds(scene, 3);
    scene->controls[DIGGER].buttons = 0;
    return scene->ships[DIGGER].ore - before;
}

static void shoot_down(stage *scene, int32_t shooter, int32_t victim)
{
    int32_t bystander = DIGGER + FRIEND + ENEMY - shooter - victim;

    put_ship(scene, bystander, (vec3){200, 0, 0}, (vec3){0});
    scene->controls[shooter].buttons = BUTTON_FIRE;

    for (int tick = 0; scene->ships[victim].is_alive; tick++) {
        assert_in_range(tick, 0, 20 * TICKS_PER_SECOND);
        put_ship(scene, shooter, (vec3){0}, (vec3){0});
        put_ship(scene, victim, (vec3){0, 0, -60}, (vec3){0});
        run_ticks(scene, 1);
    }

    scene->controls[shooter].buttons = 0;
}

static double damage_of_bolt(stage *scene, int32_t shooter, int32_t victim)
{
    double shield = scene->ships[victim].shield;

    put_ship(scene, shooter, (vec3){0}, (vec3){0});
    put_ship(scene, victim, (vec3){0, 0, -60}, (vec3){0});
    tap(scene, shooter, BUTTON_FIRE);

    double damage = run_until(scene, EVENT_SHIP_HIT, 1).amount;

    assert_near(scene->ships[victim].shield, shield - damage, 1e-9);
    return damage;
}

/* Leaves the Drift too little for a ship. */
static void empty_pool(stage *scene)
{
    const side_state *drift = &scene->state->sides[SIDE_DRIFT];

    tap(scene, FRIEND, BUTTON_BUY_GUNS);

    while (drift->ore >= RESPAWN_ORE) {
        shoot_down(scene, ENEMY, FRIEND);
        run_until(scene, EVENT_SHIP_SPAWNED, RESPAWN_SECONDS);
        lose_shelter(scene);
    }
}

TEST(dug_ore_goes_to_the_diggers_side_alone_and_stays_when_the_digger_leaves)
{
    stage scene = open_trio(NULL);
    double dug = bore_rock(&scene);

    assert_that(dug >= 1);
    match_leave(scene.game, DIGGER);
    assert_int_equal(scene.state->sides[SIDE_DRIFT].ore, STARTING_ORE + (uint32_t)dug);
    assert_int_equal(scene.state->sides[SIDE_CONCORD].ore, STARTING_ORE);
    stage_close(&scene);
}

TEST(drills_get_more_from_the_same_rock)
{
    stage plain = open_trio(NULL), better = open_trio(NULL);

    tap(&plain, FRIEND, 0);
    tap(&better, FRIEND, BUTTON_BUY_DRILLS);
    assert_near(bore_rock(&better) / bore_rock(&plain), 1 + upgrade_traits_of(UPGRADE_DRILLS)->step, 1e-6);
    stage_close(&plain);
    stage_close(&better);
}

TEST(guns_and_armour_serve_the_whole_side_and_no_other)
{
    double guns = 1 + upgrade_traits_of(UPGRADE_GUNS)->step,
           armor = 1 + upgrade_traits_of(UPGRADE_ARMOR)->step;
    stage scene = open_trio(NULL);

    assert_that(guns > 1 && armor < 1);
    tap(&scene, FRIEND, BUTTON_BUY_GUNS);
    assert_near(damage_of_bolt(&scene, DIGGER, ENEMY), BOLT_DAMAGE * guns, 1e-9);

    tap(&scene, ENEMY, BUTTON_BUY_ARMOR);
    assert_near(damage_of_bolt(&scene, ENEMY, DIGGER), BOLT_DAMAGE, 1e-9);
    run_seconds(&scene, 0.2);
    assert_near(damage_of_bolt(&scene, DIGGER, ENEMY), BOLT_DAMAGE * guns * armor, 1e-9);
    stage_close(&scene);
}

TEST(a_press_buys_one_level_and_only_what_the_side_can_afford)
{
    stage scene = open_trio(NULL);
    const side_state *drift = &scene.state->sides[SIDE_DRIFT];
    uint32_t cost = upgrade_cost(drift, UPGRADE_ARMOR);

    /* Both at once, with ore for one. */
    scene.controls[DIGGER].buttons = scene.controls[FRIEND].buttons = BUTTON_BUY_ARMOR;

    game_event bought = run_until(&scene, EVENT_UPGRADED, 0.1);

    assert_that(bought.ship == DIGGER && bought.amount == UPGRADE_ARMOR);
    assert_that(drift->levels[UPGRADE_ARMOR] == 1 && drift->ore == STARTING_ORE - cost);
    assert_that(upgrade_cost(drift, UPGRADE_ARMOR) > cost);

    /* A press that came too soon does not count later, though the button is still held. */
    scene.controls[FRIEND].buttons = BUTTON_BUY_DRILLS;
    bore_rock(&scene);
    assert_true(can_buy_upgrade(drift, UPGRADE_DRILLS));
    assert_int_equal(scene.event_counts[EVENT_UPGRADED], 1);
    stage_close(&scene);
}

TEST(the_last_level_is_the_last_at_any_price)
{
    for (upgrade which = 0; which < UPGRADE_COUNT; which++) {
        side_state rich = {.ore = UINT32_MAX};

        for (; rich.levels[which] < MOST_UPGRADE_LEVEL; rich.levels[which]++)
            assert_true(can_buy_upgrade(&rich, which));

        assert_false(can_buy_upgrade(&rich, which));
        assert_that(upgrade_factor(&rich, which) > 0);
    }
}

TEST(a_lost_ship_costs_its_side_and_its_pilot_can_buy_while_waiting)
{
    stage scene = open_trio(NULL);

    shoot_down(&scene, DIGGER, ENEMY);
    assert_that(scene.ships[ENEMY].respawn_wait == RESPAWN_SECONDS && !scene.ships[ENEMY].is_unfunded);
    assert_int_equal(scene.state->sides[SIDE_CONCORD].ore, STARTING_ORE - RESPAWN_ORE);
    assert_int_equal(scene.state->sides[SIDE_DRIFT].ore, STARTING_ORE);

    tap(&scene, ENEMY, BUTTON_BUY_DRILLS);
    assert_int_equal(scene.state->sides[SIDE_CONCORD].levels[UPGRADE_DRILLS], 1);
    stage_close(&scene);
}

TEST(with_an_empty_pool_the_wait_is_longer_and_ends)
{
    stage scene = open_trio(NULL);

    empty_pool(&scene);

    uint32_t left = scene.state->sides[SIDE_DRIFT].ore;

    shoot_down(&scene, ENEMY, FRIEND);
    run_seconds(&scene, UNFUNDED_RESPAWN_SECONDS - 0.1);
    assert_that(!scene.ships[FRIEND].is_alive && scene.ships[FRIEND].is_unfunded);

    run_seconds(&scene, 0.2);
    assert_that(scene.ships[FRIEND].is_alive && !scene.ships[FRIEND].is_unfunded);
    assert_int_equal(scene.state->sides[SIDE_DRIFT].ore, left);
    stage_close(&scene);
}

TEST(ore_that_comes_in_cuts_a_long_wait_short)
{
    stage scene = open_trio(NULL);

    empty_pool(&scene);

    uint32_t left = scene.state->sides[SIDE_DRIFT].ore;

    shoot_down(&scene, ENEMY, FRIEND);

    uint32_t dug = (uint32_t)bore_rock(&scene);

    assert_that(!scene.ships[FRIEND].is_unfunded && scene.ships[FRIEND].respawn_wait <= RESPAWN_SECONDS);
    assert_int_equal(scene.state->sides[SIDE_DRIFT].ore, left + dug - RESPAWN_ORE);
    stage_close(&scene);
}

TEST(nothing_is_bought_after_the_end)
{
    stage scene = open_trio(&(match_desc){.seconds = 1});

    tap(&scene, DIGGER, BUTTON_BUY_GUNS);
    assert_int_equal(scene.state->sides[SIDE_DRIFT].ore, STARTING_ORE);
    stage_close(&scene);
}

TEST(a_new_faction_comes_with_the_next_ship_and_the_old_side_pays)
{
    stage scene = open_trio(NULL);
    scree_error error = {0};

    assert_int_not_equal(match_choose_faction(scene.game, ENEMY + 1, FACTION_VEIL, &error), SCREE_OK);
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    assert_int_not_equal(match_choose_faction(scene.game, FRIEND, FACTION_COUNT, &error), SCREE_OK);
    assert_error(&error, SCREE_INVALID_ARGUMENT);

    assert_ok(match_choose_faction(scene.game, FRIEND, FACTION_BASTION, NULL));
    shoot_down(&scene, ENEMY, FRIEND);
    assert_int_equal(scene.ships[FRIEND].faction, FACTION_REAVER);

    run_until(&scene, EVENT_SHIP_SPAWNED, RESPAWN_SECONDS);
    assert_int_equal(scene.ships[FRIEND].faction, FACTION_BASTION);
    assert_that(scene.ships[FRIEND].radius == shipyard_design(stage_shipyard(), FACTION_BASTION)->radius);
    assert_int_equal(scene.state->sides[SIDE_DRIFT].ore, STARTING_ORE - RESPAWN_ORE);
    assert_int_equal(scene.state->sides[SIDE_CONCORD].ore, STARTING_ORE);
    stage_close(&scene);
}

TEST(labels_and_the_round_are_shown_and_change_nothing)
{
    stage plain = open_trio(NULL), labelled = open_trio(&(match_desc){.round = 7});

    match_label_pilot(labelled.game, FRIEND, true, 150);
    match_label_pilot(labelled.game, ENEMY + 1, true, 150);

    assert_that(labelled.state->round == 7 && labelled.ships[FRIEND].is_bot &&
                labelled.ships[FRIEND].ping == 150);
    assert_false(labelled.ships[ENEMY + 1].is_bot);
    assert_that(match_hash(plain.game) == match_hash(labelled.game));

    tap(&plain, FRIEND, 0);
    tap(&labelled, FRIEND, BUTTON_BUY_GUNS);
    assert_that(match_hash(plain.game) != match_hash(labelled.game));
    stage_close(&plain);
    stage_close(&labelled);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dug_ore_goes_to_the_diggers_side_alone_and_stays_when_the_digger_leaves),
        cmocka_unit_test(drills_get_more_from_the_same_rock),
        cmocka_unit_test(guns_and_armour_serve_the_whole_side_and_no_other),
        cmocka_unit_test(a_press_buys_one_level_and_only_what_the_side_can_afford),
        cmocka_unit_test(the_last_level_is_the_last_at_any_price),
        cmocka_unit_test(a_lost_ship_costs_its_side_and_its_pilot_can_buy_while_waiting),
        cmocka_unit_test(with_an_empty_pool_the_wait_is_longer_and_ends),
        cmocka_unit_test(ore_that_comes_in_cuts_a_long_wait_short),
        cmocka_unit_test(nothing_is_bought_after_the_end),
        cmocka_unit_test(a_new_faction_comes_with_the_next_ship_and_the_old_side_pays),
        cmocka_unit_test(labels_and_the_round_are_shown_and_change_nothing),
    };

    return RUN_TESTS(tests);
}
