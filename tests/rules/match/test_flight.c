/* How controls move a ship, and what that costs. */

#include "rules/match/flight.h"
#include "rules/support/stage.h"

TEST(a_ship_coasts_without_drag_or_cost)
{
    stage scene = stage_open(NULL, NULL);
    int32_t ship = add_ship(&scene, FACTION_VEIL, (vec3){0});

    put_ship(&scene, ship, (vec3){0}, (vec3){10, 20, -30});
    run_seconds(&scene, 10);

    assert_vector_near(scene.ships[ship].velocity, (vec3){10, 20, -30}, 1e-4);
    assert_vector_near(scene.ships[ship].at.position, (vec3){100, 200, -300}, 0.01);
    assert_vector_near(minus(scene.ships[ship].at.position, scene.ships[ship].before.position),
                       scaled((vec3){10, 20, -30}, TICK_SECONDS), 1e-4);
    assert_that(scene.ships[ship].energy == FULL_ENERGY);
    stage_close(&scene);
}

TEST(engines_push_along_each_axis_and_no_harder_along_several)
{
    const struct {
        ship_controls controls;
        vec3 push;
    } cases[] = {
        {{.thrust = FULL_AXIS}, {0, 0, -1}},
        {{.thrust = -FULL_AXIS / 2}, {0, 0, 0.5}},
        {{.strafe = INT16_MAX}, {1, 0, 0}},
        {{.lift = INT16_MIN}, {0, -1, 0}},
        {{.strafe = FULL_AXIS, .lift = FULL_AXIS}, {sqrt(0.5), sqrt(0.5), 0}},
    };

    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        stage scene = stage_open(NULL, NULL);
        faction which = (faction)(i % FACTION_COUNT);

        scene.controls[add_ship(&scene, which, (vec3){0})] = cases[i].controls;
        run_seconds(&scene, 1);

        assert_vector_near(scene.ships[0].velocity,
                           scaled(cases[i].push, faction_traits_of(which)->acceleration), 0.01);
        assert_vector_near(scene.ships[0].throttle, cases[i].push, 1e-4);
        assert_vector_near(scene.ships[0].spin, (vec3){0}, 1e-4);
        stage_close(&scene);
    }
}

TEST(every_ship_takes_up_a_turn_and_ends_it_within_a_quarter_second)
{
    for (faction which = 0; which < FACTION_COUNT; which++) {
        stage scene = stage_open(NULL, NULL);
        const ship_state *ship = &scene.ships[add_ship(&scene, which, (vec3){0})];
        double rate = faction_traits_of(which)->turn_rate;

        scene.controls[0] = (ship_controls){.pitch = FULL_AXIS, .yaw = -FULL_AXIS / 2, .roll = FULL_AXIS / 4};
        run_seconds(&scene, 0.25);
        assert_vector_near(widen(unrotatedf(ship->at.rotation, narrow(ship->spin))),
                           scaled((vec3){1, -0.5, 0.25}, rate), 0.02 * rate);

        scene.controls[0] = (ship_controls){0};
        run_seconds(&scene, 0.25);
        assert_vector_near(ship->spin, (vec3){0}, 0.02 * rate);
        assert_vector_near(ship->velocity, (vec3){0}, 1e-4);
        stage_close(&scene);
    }
}

TEST(engines_stop_at_the_top_speed_but_still_steer)
{
    stage scene = stage_open(NULL, NULL);
    const ship_state *ship = &scene.ships[add_ship(&scene, FACTION_VEIL, (vec3){0, 0, 300})];

    scene.controls[0].thrust = FULL_AXIS;
    run_seconds(&scene, 4);
    assert_near(length_of(ship->velocity), TOP_SPEED, 0.01);
    assert_that(length_of(ship->throttle) < 1e-3);

    scene.controls[0] = (ship_controls){.strafe = FULL_AXIS};
    run_seconds(&scene, 2);
    assert_near(length_of(ship->velocity), TOP_SPEED, 0.01);
    assert_that(ship->velocity.x > TOP_SPEED / 2);

    put_ship(&scene, 0, (vec3){0}, (vec3){2 * TOP_SPEED, 0, 0});
    run_seconds(&scene, 1);
    assert_near(ship->velocity.x, 2 * TOP_SPEED, 0.01);
    stage_close(&scene);
}

TEST(the_brake_stops_a_ship_or_with_thrust_only_its_slip)
{
    stage scene = stage_open(NULL, NULL);
    const ship_state *ship = &scene.ships[add_ship(&scene, FACTION_BASTION, (vec3){0})];

    put_ship(&scene, 0, (vec3){0}, (vec3){30, -20, -10});
    scene.controls[0].buttons = BUTTON_BRAKE;
    run_seconds(&scene, 2);
    assert_vector_near(ship->velocity, (vec3){0}, 1e-3);

    put_ship(&scene, 0, (vec3){0}, (vec3){30, -20, -10});
    scene.controls[0].thrust = FULL_AXIS;
    run_seconds(&scene, 4);
    assert_vector_near(ship->velocity, (vec3){0, 0, -TOP_SPEED}, 0.01);
    stage_close(&scene);
}

TEST(the_rim_turns_back_a_ship_at_full_thrust)
{
    stage scene = stage_open(NULL, NULL);
    const ship_state *ship = &scene.ships[add_ship(&scene, FACTION_VEIL, (vec3){0, 0, 100 - FIELD_RADIUS})];
    double farthest = 0;

    scene.controls[0].thrust = FULL_AXIS;

    for (int tick = 0; tick < 20 * TICKS_PER_SECOND; tick++) {
        run_ticks(&scene, 1);
        farthest = greater(farthest, length_of(ship->at.position));
    }

    assert_that(farthest > FIELD_RADIUS && farthest < FIELD_RADIUS + 80);

    scene.controls[0].thrust = 0;
    run_seconds(&scene, 4);
    assert_that(length_of(ship->at.position) < FIELD_RADIUS);
    stage_close(&scene);
}

TEST(thrust_costs_energy_which_comes_back_slowly)
{
    stage scene = stage_open(NULL, NULL);
    const ship_state *ship = &scene.ships[add_ship(&scene, FACTION_REAVER, (vec3){0})];

    for (int leg = 0; leg < 20; leg++) {
        scene.controls[0].thrust = leg % 2 ? FULL_AXIS : -FULL_AXIS;
        run_seconds(&scene, 1);
    }

    double left = ship->energy;

    assert_near(left, FULL_ENERGY - 20 * (THRUST_ENERGY - ENERGY_RECOVERY), 0.2);

    scene.controls[0].thrust = 0;
    run_seconds(&scene, 1);
    assert_near(ship->energy, left + ENERGY_RECOVERY, 1e-6);
    stage_close(&scene);
}

TEST(energy_never_goes_below_zero_and_a_drained_ship_still_limps_and_fires)
{
    for (faction which = 0; which < FACTION_COUNT; which++) {
        stage scene = stage_open(NULL, NULL);
        const ship_state *ship = &scene.ships[add_ship(&scene, which, (vec3){0})];
        double least = FULL_ENERGY;

        scene.controls[0] =
            (ship_controls){.yaw = FULL_AXIS, .thrust = FULL_AXIS, .buttons = BUTTON_FIRE | BUTTON_ABILITY};

        for (int tick = 0; tick < 40 * TICKS_PER_SECOND; tick++) {
            run_ticks(&scene, 1);
            least = lesser(least, ship->energy);
            assert_that(length_of(ship->throttle) > LIMP_THROTTLE - 1e-4);
        }

        assert_that(least >= 0 && least < ENGINE_RESERVE);
        run_until(&scene, EVENT_FIRED, 0.5);
        stage_close(&scene);
    }
}

TEST(flight_alone_predicts_a_ship_bit_for_bit)
{
    stage scene = stage_open(NULL, NULL);
    ship_state guess = scene.ships[add_ship(&scene, FACTION_DELVER, (vec3){0})];
    simulation *own = simulation_create(scene.context, NULL, NULL);
    body_info body;

    assert_that(body_get_info(scene.state->physics, guess.body, &body));
    guess.body =
        body_create(own, &(body_desc){.shape = body.shape, .state = body.state, .mass = body.mass}, NULL);

    for (int16_t tick = 0; tick < 120; tick++) {
        guess.controls =
            (ship_controls){.pitch = (int16_t)(9 * tick), .roll = -300, .thrust = 800, .lift = tick};
        scene.controls[0] = guess.controls;
        run_ticks(&scene, 1);

        flight_forces forces = flight_forces_on(&guess, body.shape);

        assert_ok(body_add_force(own, guess.body, forces.force, NULL, NULL));
        assert_ok(body_add_torque(own, guess.body, forces.torque, NULL));
        assert_ok(simulation_step_alone(own, guess.body, NULL));
        assert_that(body_get_info(own, guess.body, &body));
        guess.at = body.state.at;
        guess.velocity = body.state.velocity;
        guess.spin = body.state.spin;
    }

    assert_that(length_of(guess.at.position) > 20);
    assert_vector_near(guess.at.position, scene.ships[0].at.position, 0);
    assert_vector_near(guess.spin, scene.ships[0].spin, 0);
    simulation_destroy(own);
    stage_close(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ship_coasts_without_drag_or_cost),
        cmocka_unit_test(engines_push_along_each_axis_and_no_harder_along_several),
        cmocka_unit_test(every_ship_takes_up_a_turn_and_ends_it_within_a_quarter_second),
        cmocka_unit_test(engines_stop_at_the_top_speed_but_still_steer),
        cmocka_unit_test(the_brake_stops_a_ship_or_with_thrust_only_its_slip),
        cmocka_unit_test(the_rim_turns_back_a_ship_at_full_thrust),
        cmocka_unit_test(thrust_costs_energy_which_comes_back_slowly),
        cmocka_unit_test(energy_never_goes_below_zero_and_a_drained_ship_still_limps_and_fires),
        cmocka_unit_test(flight_alone_predicts_a_ship_bit_for_bit),
    };

    return RUN_TESTS(tests);
}
