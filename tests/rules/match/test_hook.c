/* The grappling hook, its tether, and the sling. */

#include "rules/support/stage.h"

/* Ship 0 is at the origin, and holds a rock 60 metres ahead. */
static thing_id hook_rock(stage *scene, double radius)
{
    thing_id rock = add_rock(scene, radius, (vec3){0, 0, -60}, (vec3){0});

    scene->controls[0].buttons = BUTTON_HOOK;
    run_until(scene, EVENT_HOOK_CAUGHT, 1);
    assert_int_equal(scene->ships[0].hook.held, rock);
    return rock;
}

static stage open_alone(void)
{
    stage scene = stage_open(NULL, NULL);

    add_ship(&scene, FACTION_BASTION, (vec3){0});
    return scene;
}

static double span_of(const ship_state *ship)
{
    return length_of(minus(ship->hook.at, ship->at.position));
}

static vec3 momentum_of(const ship_state *ship)
{
    return scaled(ship->velocity, faction_traits_of(ship->faction)->mass);
}

TEST(a_hook_flies_at_its_speed_and_is_stowed_if_it_meets_nothing)
{
    stage scene = open_alone();
    const hook_state *hook = &scene.ships[0].hook;

    scene.controls[0].buttons = BUTTON_HOOK;
    run_seconds(&scene, 0.5);
    assert_int_equal(hook->phase, HOOK_FLYING);
    assert_vector_near(minus(hook->at, hook->before), (vec3){0, 0, -HOOK_SPEED * TICK_SECONDS}, 1e-6);

    run_seconds(&scene, HOOK_RANGE / HOOK_SPEED);
    assert_int_equal(hook->phase, HOOK_STOWED);
    assert_int_equal(scene.event_counts[EVENT_HOOK_THROWN], 1);
    stage_close(&scene);
}

TEST(a_tether_keeps_its_length_and_the_momentum_of_its_two_ends)
{
    const double radii[] = {8, 30};

    for (int i = 0; i < 2; i++) {
        stage scene = open_alone();
        thing_id id = hook_rock(&scene, radii[i]);
        const ship_state *ship = &scene.ships[0];
        double length = ship->hook.length;

        put_ship(&scene, 0, (vec3){0}, (vec3){20, 0, 30});

        vec3 momentum = momentum_of(ship);

        for (int tick = 0; tick < 2 * TICKS_PER_SECOND; tick++) {
            run_ticks(&scene, 1);

            const thing_state *rock = rock_of(&scene, id);

            assert_that(ship->hook.length == length && span_of(ship) < length + 1);
            assert_vector_near(plus(momentum_of(ship), scaled(rock->velocity, rock->mass)), momentum,
                               1e-3 * length_of(momentum));
        }

        assert_that(rock_of(&scene, id)->velocity.z * rock_of(&scene, id)->mass > momentum.z / 2);
        assert_vector_near(ship->spin, (vec3){0}, 1e-3);
        stage_close(&scene);
    }
}

TEST(a_tether_never_pushes_and_holds_only_while_the_button_does)
{
    stage scene = open_alone();
    const ship_state *ship = &scene.ships[0];

    hook_rock(&scene, 20);
    put_ship(&scene, 0, (vec3){0}, (vec3){0, 0, -10});
    run_seconds(&scene, 1);
    assert_vector_near(ship->velocity, (vec3){0, 0, -10}, 1e-4);
    assert_that(ship->hook.phase == HOOK_HOLDING && !ship->hook.is_taut);

    scene.controls[0].buttons = 0;
    put_ship(&scene, 0, (vec3){0}, (vec3){0, 0, 30});
    run_seconds(&scene, 1);
    assert_vector_near(ship->velocity, (vec3){0, 0, 30}, 1e-4);
    assert_int_equal(scene.event_counts[EVENT_HOOK_RELEASED], 1);
    stage_close(&scene);
}

TEST(a_ship_that_is_put_beyond_its_tether_comes_free_and_nothing_is_flung)
{
    stage scene = open_alone();
    thing_id rock = hook_rock(&scene, 8);

    put_ship(&scene, 0, (vec3){0, 0, 300}, (vec3){0});
    run_ticks(&scene, 5);
    assert_int_equal(scene.ships[0].hook.phase, HOOK_STOWED);
    assert_vector_near(scene.ships[0].velocity, (vec3){0}, 1e-3);
    assert_vector_near(rock_of(&scene, rock)->velocity, (vec3){0}, 1e-3);
    stage_close(&scene);
}

TEST(a_hooked_enemy_is_dragged_along_until_it_is_gone)
{
    stage scene = open_alone();
    int32_t enemy = add_ship(&scene, FACTION_REAVER, (vec3){0, 0, -80});

    scene.controls[0].buttons = BUTTON_HOOK;
    run_until(&scene, EVENT_HOOK_CAUGHT, 1);
    put_ship(&scene, 0, (vec3){0}, (vec3){0, 0, 24});

    vec3 momentum = momentum_of(&scene.ships[0]);

    run_seconds(&scene, 1);
    assert_that(scene.ships[enemy].velocity.z > 10);
    assert_vector_near(plus(momentum_of(&scene.ships[0]), momentum_of(&scene.ships[enemy])), momentum,
                       1e-4 * length_of(momentum));

    match_leave(scene.game, enemy);
    run_until(&scene, EVENT_HOOK_RELEASED, TICK_SECONDS);
    stage_close(&scene);
}

static void strike_at_hook(stage *scene, double radius, double damage)
{
    const hook_state *hook = &scene->ships[0].hook;
    strike hit = {hook->held,       hook->at,         {0, 0, 1},      {0, 0, -1},
                  .radius = radius, .damage = damage, .ship = NO_SHIP};

    assert_ok(field_strike(match_field(scene->game), &hit, NULL, NULL));
}

TEST(a_hook_sinks_as_its_rock_is_dug_and_comes_loose_when_it_shatters)
{
    stage scene = open_alone();
    const ship_state *ship = &scene.ships[0];
    thing_id rock = hook_rock(&scene, 20);
    double length = ship->hook.length;

    strike_at_hook(&scene, 5, 0);
    run_ticks(&scene, 1);
    assert_int_equal(ship->hook.held, rock);
    assert_near(ship->hook.length, length + 5, 1);

    put_ship(&scene, 0, (vec3){0}, (vec3){0, 0, 30});
    run_seconds(&scene, 1);
    assert_that(span_of(ship) < ship->hook.length + 1 && ship->velocity.z < 10);

    strike_at_hook(&scene, 0, TORPEDO_ROCK_DAMAGE);
    run_until(&scene, EVENT_HOOK_RELEASED, 0.1);
    assert_int_equal(ship->hook.phase, HOOK_STOWED);
    stage_close(&scene);
}

TEST(a_hook_comes_loose_when_all_the_ground_around_it_is_gone)
{
    stage scene = open_alone();
    thing_id rock = hook_rock(&scene, 30);

    strike_at_hook(&scene, 14, 0);
    run_until(&scene, EVENT_HOOK_RELEASED, TICK_SECONDS);
    assert_int_equal(rock_of(&scene, rock)->kind, THING_ASTEROID);
    stage_close(&scene);
}

TEST(a_ship_swings_around_the_station_and_keeps_its_speed)
{
    stage scene = stage_open(&(match_desc){.has_station = true}, NULL);
    const ship_state *ship = &scene.ships[add_ship(&scene, FACTION_VEIL, (vec3){0, 0, 170})];

    scene.controls[0].buttons = BUTTON_HOOK;
    run_until(&scene, EVENT_HOOK_CAUGHT, 1);
    put_ship(&scene, 0, (vec3){0, 0, 170}, (vec3){60, 0, 0});
    run_seconds(&scene, 2);

    assert_that(ship->hook.is_taut && ship->velocity.z < -30);
    assert_near(length_of(ship->velocity), 60, 0.5);
    stage_close(&scene);
}

/* Ship 0 hauls a rock backwards along Z, lets it go, and steps aside. */
static thing_id sling_rock(stage *scene)
{
    thing_id rock = hook_rock(scene, 10);

    scene->controls[0].thrust = -FULL_AXIS;
    run_seconds(scene, 2);
    assert_that(rock_of(scene, rock)->velocity.z > 45);

    scene->controls[0] = (ship_controls){.lift = FULL_AXIS};
    run_ticks(scene, 1);
    return rock;
}

TEST(a_rock_that_is_slung_nearly_at_an_enemy_kills_it_for_the_slinger)
{
    stage scene = open_alone();
    int32_t enemy = add_ship(&scene, FACTION_REAVER, (vec3){40, 0, 160});

    lose_shelter(&scene);
    sling_rock(&scene);
    scene.controls[enemy].lift = -FULL_AXIS / 4;

    game_event end = run_until(&scene, EVENT_SHIP_DESTROYED, 5);

    assert_that(end.ship == enemy && end.other == 0);
    assert_that(scene.ships[0].kills == 1 && scene.state->scores[SIDE_CONCORD] == 1);
    assert_int_equal(scene.event_counts[EVENT_FIRED], 0);
    stage_close(&scene);
}

TEST(a_slung_rock_turns_neither_to_a_friend_nor_to_an_enemy_far_off_its_course)
{
    stage scene = open_alone();

    add_ship(&scene, FACTION_VEIL, (vec3){40, 0, 160});
    add_ship(&scene, FACTION_REAVER, (vec3){120, 0, 120});

    thing_id rock = sling_rock(&scene);
    vec3 velocity = rock_of(&scene, rock)->velocity;

    run_seconds(&scene, 0.5);
    assert_vector_near(rock_of(&scene, rock)->velocity, velocity, 1e-4);
    stage_close(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hook_flies_at_its_speed_and_is_stowed_if_it_meets_nothing),
        cmocka_unit_test(a_tether_keeps_its_length_and_the_momentum_of_its_two_ends),
        cmocka_unit_test(a_tether_never_pushes_and_holds_only_while_the_button_does),
        cmocka_unit_test(a_ship_that_is_put_beyond_its_tether_comes_free_and_nothing_is_flung),
        cmocka_unit_test(a_hooked_enemy_is_dragged_along_until_it_is_gone),
        cmocka_unit_test(a_hook_sinks_as_its_rock_is_dug_and_comes_loose_when_it_shatters),
        cmocka_unit_test(a_hook_comes_loose_when_all_the_ground_around_it_is_gone),
        cmocka_unit_test(a_ship_swings_around_the_station_and_keeps_its_speed),
        cmocka_unit_test(a_rock_that_is_slung_nearly_at_an_enemy_kills_it_for_the_slinger),
        cmocka_unit_test(a_slung_rock_turns_neither_to_a_friend_nor_to_an_enemy_far_off_its_course),
    };

    return RUN_TESTS(tests);
}
