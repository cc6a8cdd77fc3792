/* Cloak, shield burst, torpedo and mining beam. */

#include "rules/support/stage.h"

static stage open_with(faction which)
{
    stage scene = stage_open(NULL, NULL);

    add_ship(&scene, which, (vec3){0});
    return scene;
}

static void tap(stage *scene, int32_t ship, ship_button button)
{
    scene->controls[ship].buttons = (uint8_t)button;
    run_ticks(scene, 1);
    scene->controls[ship].buttons = 0;
    run_ticks(scene, 1);
}

TEST(a_cloak_hides_a_ship_from_enemies_until_it_is_switched_off)
{
    stage scene = open_with(FACTION_VEIL);
    const ship_state *ship = &scene.ships[0];

    scene.controls[0].buttons = BUTTON_ABILITY;
    run_ticks(&scene, 2);
    assert_that(ship->cloak > 0 && is_sensed_by(ship, SIDE_DRIFT));

    run_seconds(&scene, 2);
    assert_that(ship->cloak == 1 && !is_sensed_by(ship, SIDE_DRIFT) && is_sensed_by(ship, SIDE_CONCORD));
    assert_near(ship->energy, FULL_ENERGY - 2 * (CLOAK_ENERGY - ENERGY_RECOVERY), 0.5);

    tap(&scene, 0, 0);
    tap(&scene, 0, BUTTON_ABILITY);
    run_seconds(&scene, CLOAK_FADE_SECONDS);
    assert_that(ship->cloak == 0 && scene.event_counts[EVENT_UNCLOAKED] == 1);

    tap(&scene, 0, BUTTON_ABILITY);
    assert_int_equal(scene.event_counts[EVENT_CLOAKED], 1);
    run_seconds(&scene, CLOAK_PAUSE);
    tap(&scene, 0, BUTTON_ABILITY);
    assert_int_equal(scene.event_counts[EVENT_CLOAKED], 2);
    stage_close(&scene);
}

static double damage_of_a_bolt(stage *scene, int32_t enemy)
{
    put_ship(scene, enemy, (vec3){0, 0, -60}, (vec3){0});
    tap(scene, 0, BUTTON_FIRE);
    return run_until(scene, EVENT_SHIP_HIT, 1).amount;
}

TEST(bolts_strike_harder_for_a_while_after_their_ship_was_hidden)
{
    stage scene = open_with(FACTION_VEIL);
    int32_t enemy = add_ship(&scene, FACTION_REAVER, (vec3){0, 0, -60});

    /* A cloak that has not yet hidden it does not count. */
    lose_shelter(&scene);
    tap(&scene, 0, BUTTON_ABILITY);
    assert_near(damage_of_a_bolt(&scene, enemy), BOLT_DAMAGE, 1e-9);

    run_seconds(&scene, CLOAK_PAUSE);
    tap(&scene, 0, BUTTON_ABILITY);
    run_seconds(&scene, CLOAK_FADE_SECONDS);
    assert_near(damage_of_a_bolt(&scene, enemy), BOLT_DAMAGE * AMBUSH_DAMAGE, 1e-9);

    run_seconds(&scene, AMBUSH_SECONDS);
    assert_near(damage_of_a_bolt(&scene, enemy), BOLT_DAMAGE, 1e-9);
    stage_close(&scene);
}

TEST(a_cloak_drops_when_its_ship_fires_or_runs_dry)
{
    stage scene = open_with(FACTION_VEIL);

    tap(&scene, 0, BUTTON_ABILITY);
    tap(&scene, 0, BUTTON_FIRE);
    assert_int_equal(scene.event_counts[EVENT_UNCLOAKED], 1);

    run_seconds(&scene, CLOAK_PAUSE);
    tap(&scene, 0, BUTTON_ABILITY);
    run_until(&scene, EVENT_UNCLOAKED, 1 + FULL_ENERGY / (CLOAK_ENERGY - ENERGY_RECOVERY));
    assert_that(scene.ships[0].energy < 1);
    stage_close(&scene);
}

TEST(a_burst_harms_and_throws_near_enemies_and_rocks_but_no_friend)
{
    stage scene = open_with(FACTION_BASTION);
    const ship_state *close_by = &scene.ships[add_ship(&scene, FACTION_REAVER, (vec3){15, 0, 0})];
    const ship_state *at_edge = &scene.ships[add_ship(&scene, FACTION_REAVER, (vec3){0, BURST_RADIUS, 0})];
    const ship_state *beyond =
        &scene.ships[add_ship(&scene, FACTION_DELVER, (vec3){0, 0, BURST_RADIUS + 10})];
    const ship_state *ally = &scene.ships[add_ship(&scene, FACTION_VEIL, (vec3){-15, 0, 0})];
    thing_id rock = add_rock(&scene, 10, (vec3){0, 0, -30}, (vec3){0});

    lose_shelter(&scene);
    tap(&scene, 0, BUTTON_ABILITY);

    assert_that(close_by->shield < at_edge->shield && at_edge->shield < FULL_SHIELD);
    assert_that(close_by->velocity.x > at_edge->velocity.y && at_edge->velocity.y > BURST_SPEED / 4);
    assert_that(beyond->shield == FULL_SHIELD && length_of(beyond->velocity) == 0);
    assert_that(ally->shield == FULL_SHIELD && length_of(ally->velocity) == 0);
    assert_that(rock_of(&scene, rock)->velocity.z < -BURST_SPEED / 2);
    assert_near(scene.ships[0].energy, FULL_ENERGY - BURST_ENERGY, 0.5);
    stage_close(&scene);
}

TEST(a_burst_turns_a_bolt_on_the_ship_that_fired_it)
{
    stage scene = open_with(FACTION_REAVER);
    int32_t bastion = add_ship(&scene, FACTION_BASTION, (vec3){0, 0, -GUNS_MEET_AT});

    lose_shelter(&scene);
    tap(&scene, 0, BUTTON_FIRE);
    run_seconds(&scene, (GUNS_MEET_AT - BURST_RADIUS) / BOLT_SPEED);
    tap(&scene, bastion, BUTTON_ABILITY);

    game_event hit = run_until(&scene, EVENT_SHIP_HIT, 1);

    assert_that(hit.ship == 0 && hit.other == bastion);
    stage_close(&scene);
}

TEST(a_burst_and_a_torpedo_wait_out_their_pauses)
{
    stage scene = open_with(FACTION_BASTION);

    add_ship(&scene, FACTION_REAVER, (vec3){200, 0, 0});
    scene.controls[0].buttons = scene.controls[1].buttons = BUTTON_ABILITY;
    run_ticks(&scene, 1);
    assert_that(scene.event_counts[EVENT_BURST] == 1 && scene.event_counts[EVENT_TORPEDO_LAUNCHED] == 1);

    run_until(&scene, EVENT_BURST, 20);
    assert_near(scene.state->tick * TICK_SECONDS, BURST_PAUSE, 0.05);
    run_until(&scene, EVENT_TORPEDO_LAUNCHED, 20);
    assert_near(scene.state->tick * TICK_SECONDS, TORPEDO_PAUSE, 0.05);
    assert_int_equal(scene.event_counts[EVENT_BLAST], 1);
    stage_close(&scene);
}

TEST(a_torpedo_shatters_the_largest_asteroid)
{
    stage scene = open_with(FACTION_REAVER);
    thing_id rock = add_rock(&scene, LARGEST_ASTEROID, (vec3){0, 0, -150}, (vec3){0});

    tap(&scene, 0, BUTTON_ABILITY);
    run_until(&scene, EVENT_BLAST, 1);

    assert_null(field_find(match_field(scene.game), rock));
    assert_that(scene.event_counts[EVENT_SHATTERED] == 1 && scene.state->thing_count > 3);
    stage_close(&scene);
}

TEST(a_torpedo_harms_an_enemy_that_hides_behind_its_rock_or_that_it_passes_near)
{
    for (int has_cover = 0; has_cover <= 1; has_cover++) {
        stage scene = open_with(FACTION_REAVER);
        int32_t enemy = add_ship(&scene, FACTION_VEIL, (vec3){has_cover ? 0 : TORPEDO_MARGIN, 0, -120});

        if (has_cover)
            add_rock(&scene, 10, (vec3){0, 0, -100}, (vec3){0});

        lose_shelter(&scene);
        tap(&scene, 0, BUTTON_ABILITY);
        run_until(&scene, EVENT_BLAST, 1);

        assert_int_equal(scene.event_counts[EVENT_SHATTERED], has_cover);
        assert_that(scene.ships[enemy].shield <= FULL_SHIELD - BLAST_DAMAGE / (has_cover ? 3 : 1.5));
        stage_close(&scene);
    }
}

TEST(a_beam_bores_a_tunnel_that_every_ship_flies_through)
{
    stage scene = open_with(FACTION_DELVER);
    thing_id rock = add_rock(&scene, 30, (vec3){0, 0, -55}, (vec3){0});

    scene.controls[0].buttons = BUTTON_ABILITY;
    run_seconds(&scene, 3);
    assert_that(scene.ships[0].has_beam && scene.ships[0].beam_end.z < -BEAM_RANGE);
    assert_that(scene.ships[0].ore > 0 && scene.state->counts.fractures == 0);
    assert_vector_near(rock_of(&scene, rock)->velocity, (vec3){0}, 0.1);
    scene.controls[0].buttons = 0;

    for (faction which = 0; which < FACTION_COUNT; which++) {
        match_leave(scene.game, 0);
        put_ship(&scene, add_ship(&scene, which, (vec3){0}), (vec3){0}, (vec3){0, 0, -60});
        run_seconds(&scene, 2);
        assert_vector_near(scene.ships[0].at.position, (vec3){0, 0, -120}, 0.01);
    }

    stage_close(&scene);
}

TEST(a_beam_burns_an_enemy_in_range_and_pauses_when_it_runs_dry)
{
    stage scene = open_with(FACTION_DELVER);
    int32_t enemy = add_ship(&scene, FACTION_VEIL, (vec3){0, 0, -BEAM_RANGE - 20});

    lose_shelter(&scene);
    scene.controls[0].buttons = BUTTON_ABILITY;
    run_seconds(&scene, 1);
    assert_that(scene.ships[enemy].shield == FULL_SHIELD);

    put_ship(&scene, enemy, (vec3){0, 0, -BEAM_RANGE}, (vec3){0});
    run_ticks(&scene, 3 * BEAM_TICKS);
    assert_that(scene.ships[enemy].shield == FULL_SHIELD - 3 * BEAM_DAMAGE);

    for (int tick = 0; tick < 30 * TICKS_PER_SECOND && scene.ships[0].has_beam; tick++)
        run_ticks(&scene, 1);

    assert_that(scene.ships[0].energy < 1 && scene.ships[0].ability_wait == 1);
    stage_close(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cloak_hides_a_ship_from_enemies_until_it_is_switched_off),
        cmocka_unit_test(bolts_strike_harder_for_a_while_after_their_ship_was_hidden),
        cmocka_unit_test(a_cloak_drops_when_its_ship_fires_or_runs_dry),
        cmocka_unit_test(a_burst_harms_and_throws_near_enemies_and_rocks_but_no_friend),
        cmocka_unit_test(a_burst_turns_a_bolt_on_the_ship_that_fired_it),
        cmocka_unit_test(a_burst_and_a_torpedo_wait_out_their_pauses),
        cmocka_unit_test(a_torpedo_shatters_the_largest_asteroid),
        cmocka_unit_test(a_torpedo_harms_an_enemy_that_hides_behind_its_rock_or_that_it_passes_near),
        cmocka_unit_test(a_beam_bores_a_tunnel_that_every_ship_flies_through),
        cmocka_unit_test(a_beam_burns_an_enemy_in_range_and_pauses_when_it_runs_dry),
    };

    return RUN_TESTS(tests);
}
