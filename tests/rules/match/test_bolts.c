/* Bolts, and what they do to ships and rocks. */

#include "rules/support/stage.h"
#include "rules/terms/aiming.h"

static void fire_once(stage *scene, int32_t ship)
{
    scene->controls[ship].buttons = BUTTON_FIRE;
    run_until(scene, EVENT_FIRED, 0.5);
    scene->controls[ship].buttons = 0;
}

/* Ship 0 looks at its enemy, ship 1. */
static stage open_duel(void)
{
    stage scene = stage_open(NULL, NULL);

    add_ship(&scene, FACTION_VEIL, (vec3){0});
    add_ship(&scene, FACTION_REAVER, (vec3){0, 0, -GUNS_MEET_AT});
    lose_shelter(&scene);
    return scene;
}

TEST(a_bolt_costs_energy_carries_its_ships_velocity_and_burns_out)
{
    stage scene = stage_open(NULL, NULL);

    put_ship(&scene, add_ship(&scene, FACTION_VEIL, (vec3){0}), (vec3){0}, (vec3){40, 0, 0});
    fire_once(&scene, 0);

    assert_near(scene.ships[0].energy, FULL_ENERGY - BOLT_ENERGY, 1e-9);
    assert_int_equal(scene.state->shot_count, 1);
    assert_near(length_of(minus(scene.state->shots[0].velocity, (vec3){40, 0, 0})), BOLT_SPEED, 1e-6);

    run_seconds(&scene, BOLT_SECONDS - 0.1);
    assert_int_equal(scene.state->shot_count, 1);
    run_seconds(&scene, 0.2);
    assert_int_equal(scene.state->shot_count, 0);
    stage_close(&scene);
}

TEST(guns_fire_in_turn_and_no_faster_for_being_tapped)
{
    stage scene = open_duel();

    put_ship(&scene, 1, (vec3){200, 0, 0}, (vec3){0});

    for (int tick = 0; tick < 4 * BOLT_TICKS; tick++) {
        scene.controls[0].buttons = tick % 2 ? 0 : BUTTON_FIRE;
        run_ticks(&scene, 1);
    }

    assert_int_equal(scene.event_counts[EVENT_FIRED], 4);
    assert_that(scene.state->shots[0].velocity.x * scene.state->shots[1].velocity.x < 0);
    stage_close(&scene);
}

TEST(a_hit_costs_shield_which_comes_back_slowly_after_a_pause)
{
    stage scene = open_duel();

    fire_once(&scene, 0);

    game_event hit = run_until(&scene, EVENT_SHIP_HIT, 1);

    assert_that(hit.ship == 1 && hit.other == 0 && hit.amount == BOLT_DAMAGE && hit.direction.z > 0.99);
    assert_int_equal(scene.state->shot_count, 0);

    run_seconds(&scene, SHIELD_PAUSE - TICK_SECONDS);
    assert_that(scene.ships[1].shield == FULL_SHIELD - BOLT_DAMAGE);
    run_seconds(&scene, 1);
    assert_near(scene.ships[1].shield, FULL_SHIELD - BOLT_DAMAGE + SHIELD_RECOVERY, 1e-6);
    run_seconds(&scene, BOLT_DAMAGE / SHIELD_RECOVERY);
    assert_that(scene.ships[1].shield == FULL_SHIELD);
    stage_close(&scene);
}

TEST(a_graze_hits_and_turns_a_ship_mildly_but_a_wider_shot_misses)
{
    stage scene = open_duel();
    double reach = scene.ships[1].radius + BOLT_MARGIN;

    put_ship(&scene, 1, (vec3){0, reach + 0.3, -GUNS_MEET_AT}, (vec3){0});
    fire_once(&scene, 0);
    run_seconds(&scene, 1);
    assert_int_equal(scene.event_counts[EVENT_SHIP_HIT], 0);

    put_ship(&scene, 1, (vec3){0, reach - 0.3, -GUNS_MEET_AT}, (vec3){0});
    fire_once(&scene, 0);
    run_until(&scene, EVENT_SHIP_HIT, 1);
    assert_that(length_of(scene.ships[1].spin) > 0.05 && length_of(scene.ships[1].spin) <= MOST_JOLT);

    run_seconds(&scene, 1);
    assert_that(lengthf(vector_part(scene.ships[1].at.rotation)) < 0.03);
    stage_close(&scene);
}

TEST(a_bolt_cannot_skip_a_ship_however_fast_they_close)
{
    for (int phase = 0; phase < 8; phase++) {
        stage scene = open_duel();

        put_ship(&scene, 1, (vec3){0, 0, -400 - 3 * phase}, (vec3){0, 0, 1000});
        fire_once(&scene, 0);
        run_until(&scene, EVENT_SHIP_HIT, 0.35);
        stage_close(&scene);
    }
}

TEST(a_shot_that_leads_a_crossing_ship_hits)
{
    stage scene = open_duel();
    vec3 at = {-150.0 / BOLT_SPEED * TOP_SPEED, 0, -150}, velocity = {TOP_SPEED, 0, 0};

    assert_near(plus(at, scaled(velocity, seconds_to_meet(at, velocity, BOLT_SPEED))).x, 0, 1e-6);
    put_ship(&scene, 1, at, velocity);
    fire_once(&scene, 0);
    run_until(&scene, EVENT_SHIP_HIT, 1);
    stage_close(&scene);
}

TEST(bolts_pass_through_friends)
{
    stage scene = open_duel();
    int32_t ally = add_ship(&scene, FACTION_BASTION, (vec3){0, 0, -60});

    lose_shelter(&scene);
    fire_once(&scene, 0);
    assert_int_equal(run_until(&scene, EVENT_SHIP_HIT, 1).ship, 1);
    assert_that(scene.ships[ally].shield == FULL_SHIELD);
    stage_close(&scene);
}

TEST(a_rock_gives_cover_until_bolts_have_dug_through_it)
{
    stage scene = open_duel();
    thing_id rock = add_rock(&scene, 16, (vec3){0, 0, 25 - GUNS_MEET_AT}, (vec3){0});
    double mass = rock_of(&scene, rock)->mass;

    fire_once(&scene, 0);
    assert_int_equal(run_until(&scene, EVENT_CARVED, 1).ship, 0);
    assert_that(rock_of(&scene, rock)->mass < mass);
    assert_int_equal(scene.state->counts.carves, 1);

    scene.controls[0].buttons = BUTTON_FIRE;
    run_until(&scene, EVENT_SHIP_HIT, 8);
    assert_that(scene.state->counts.carves >= 5 && scene.state->counts.fractures == 0);
    stage_close(&scene);
}

TEST(a_new_ship_is_sheltered_until_it_fires)
{
    stage scene = open_duel();

    match_leave(scene.game, 1);
    add_ship(&scene, FACTION_REAVER, (vec3){0, 0, -GUNS_MEET_AT});
    scene.controls[0].buttons = BUTTON_FIRE;
    run_seconds(&scene, SHELTER_SECONDS / 2);
    assert_that(scene.ships[1].shield == FULL_SHIELD);

    scene.controls[1].buttons = BUTTON_FIRE;
    run_until(&scene, EVENT_SHIP_HIT, 2 * BOLT_TICKS * TICK_SECONDS);
    stage_close(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bolt_costs_energy_carries_its_ships_velocity_and_burns_out),
        cmocka_unit_test(guns_fire_in_turn_and_no_faster_for_being_tapped),
        cmocka_unit_test(a_hit_costs_shield_which_comes_back_slowly_after_a_pause),
        cmocka_unit_test(a_graze_hits_and_turns_a_ship_mildly_but_a_wider_shot_misses),
        cmocka_unit_test(a_bolt_cannot_skip_a_ship_however_fast_they_close),
        cmocka_unit_test(a_shot_that_leads_a_crossing_ship_hits),
        cmocka_unit_test(bolts_pass_through_friends),
        cmocka_unit_test(a_rock_gives_cover_until_bolts_have_dug_through_it),
        cmocka_unit_test(a_new_ship_is_sheltered_until_it_fires),
    };

    return RUN_TESTS(tests);
}
