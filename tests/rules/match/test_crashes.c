/* What ships suffer when they meet rocks and each other. */

#include "core/random.h"
#include "rules/support/stage.h"

#define ROCK_RADIUS 30.0

/* The damage that ship 0 takes in the next ticks. Its shield may never rise in a tick in which it crashes. */
static double watch_crash(stage *scene, int ticks)
{
    const ship_state *ship = &scene->ships[0];
    double damage = 0;

    for (int tick = 0; tick < ticks && ship->is_alive; tick++) {
        double shield = ship->shield;
        uint32_t crashes = scene->event_counts[EVENT_CRASH];

        run_ticks(scene, 1);
        damage += greater(shield - ship->shield, 0);

        assert_that(ship->shield <= shield + SHIELD_RECOVERY * TICK_SECONDS + 1e-9);
        assert_that(crashes == scene->event_counts[EVENT_CRASH] ||
                    scene->last_events[EVENT_CRASH].amount > 0);
        assert_that(length_of(ship->spin) <= MOST_JOLT + 1e-4);
    }

    return damage;
}

static double damage_of_crash(faction which, double speed)
{
    stage scene = stage_open(NULL, NULL);

    add_ship(&scene, which, (vec3){0, 0, 100});
    lose_shelter(&scene);
    add_rock(&scene, ROCK_RADIUS, (vec3){0}, (vec3){0});
    put_ship(&scene, 0, (vec3){0, 0, ROCK_RADIUS + 10}, (vec3){0, 0, -speed});

    double damage = watch_crash(&scene, (int)(30 / speed * TICKS_PER_SECOND) + 10);

    assert_that(scene.ships[0].velocity.z > -0.9 * speed);
    stage_close(&scene);
    return damage;
}

TEST(a_nudge_is_harmless_and_a_crash_costs_more_the_faster_it_is)
{
    for (faction which = 0; which < FACTION_COUNT; which++) {
        double middling = damage_of_crash(which, 35), hard = damage_of_crash(which, TOP_SPEED);

        assert_that(damage_of_crash(which, HARMLESS_CRASH_SPEED - 1) == 0);
        assert_that(middling > 10 && hard > middling + 15 && hard < FULL_SHIELD);
    }
}

TEST(a_crash_at_any_speed_and_angle_never_heals_and_spins_a_ship_mildly)
{
    stage scene = stage_open(NULL, NULL);
    random_stream chance = {1};
    thing_id rock = add_rock(&scene, ROCK_RADIUS, (vec3){0}, (vec3){0});

    add_ship(&scene, FACTION_REAVER, (vec3){0, 0, 100});
    lose_shelter(&scene);

    for (int crash = 0; crash < 40; crash++) {
        double speed = random_between(&chance, 2, 50), aside = random_between(&chance, -1, 1) * ROCK_RADIUS;

        if (!scene.ships[0].is_alive) {
            run_until(&scene, EVENT_SHIP_SPAWNED, RESPAWN_SECONDS);
            lose_shelter(&scene);
        }

        put_ship(&scene, 0, plus(rock_of(&scene, rock)->center, (vec3){aside, 0, ROCK_RADIUS + 10}),
                 (vec3){0, 0, -speed});
        watch_crash(&scene, (int)(50 / speed * TICKS_PER_SECOND));
    }

    assert_that(scene.event_counts[EVENT_CRASH] >= 10);
    stage_close(&scene);
}

TEST(ramming_harms_both_ships_and_the_lighter_more)
{
    stage scene = stage_open(NULL, NULL);

    add_ship(&scene, FACTION_VEIL, (vec3){0, 0, 30});
    add_ship(&scene, FACTION_DELVER, (vec3){0, 0, -30});
    lose_shelter(&scene);
    put_ship(&scene, 0, (vec3){0, 0, 30}, (vec3){0, 0, -TOP_SPEED});

    game_event crash = run_until(&scene, EVENT_CRASH, 2);

    assert_int_equal(crash.other, 1 - crash.ship);
    run_seconds(&scene, 0.5);
    assert_that(scene.ships[0].shield < scene.ships[1].shield && scene.ships[1].shield < FULL_SHIELD);
    stage_close(&scene);
}

static void crash_fatally(stage *scene, int32_t ship)
{
    add_rock(scene, ROCK_RADIUS, (vec3){200, 0, 0}, (vec3){0});
    put_ship(scene, ship, (vec3){200, 0, 60}, (vec3){0, 0, -250});
}

TEST(a_fatal_crash_is_put_down_to_a_recent_attacker_and_else_to_nobody)
{
    for (int is_recent = 0; is_recent <= 1; is_recent++) {
        stage scene = stage_open(NULL, NULL);

        add_ship(&scene, FACTION_VEIL, (vec3){0});
        add_ship(&scene, FACTION_DELVER, (vec3){0, 0, -GUNS_MEET_AT});
        lose_shelter(&scene);
        scene.controls[0].buttons = BUTTON_FIRE;
        run_ticks(&scene, 1);
        scene.controls[0].buttons = 0;
        run_until(&scene, EVENT_SHIP_HIT, 1);
        run_seconds(&scene, is_recent ? BLAME_SECONDS - 1 : BLAME_SECONDS);
        crash_fatally(&scene, 1);

        assert_int_equal(run_until(&scene, EVENT_SHIP_DESTROYED, 1).other, is_recent ? 0 : NO_SHIP);
        assert_int_equal(scene.state->scores[SIDE_CONCORD], is_recent);
        assert_int_equal(scene.ships[1].deaths, 1);
        stage_close(&scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_nudge_is_harmless_and_a_crash_costs_more_the_faster_it_is),
        cmocka_unit_test(a_crash_at_any_speed_and_angle_never_heals_and_spins_a_ship_mildly),
        cmocka_unit_test(ramming_harms_both_ships_and_the_lighter_more),
        cmocka_unit_test(a_fatal_crash_is_put_down_to_a_recent_attacker_and_else_to_nobody),
    };

    return RUN_TESTS(tests);
}
