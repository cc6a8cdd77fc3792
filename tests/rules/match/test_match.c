/* Lives, score and end; pilots that come and go; and the same bits every time. */

#include "core/random.h"
#include "rules/support/stage.h"
#include "support/allocator.h"

static game_event shoot_down(stage *scene, int32_t shooter, int32_t victim)
{
    put_ship(scene, shooter, (vec3){0}, (vec3){0});
    put_ship(scene, victim, (vec3){0, 0, -GUNS_MEET_AT}, (vec3){0});
    scene->controls[shooter].buttons = BUTTON_FIRE;

    game_event end = run_until(scene, EVENT_SHIP_DESTROYED, 10);

    scene->controls[shooter].buttons = 0;
    return end;
}

static stage open_duel(const match_desc *desc)
{
    stage scene = stage_open(desc, NULL);

    add_ship(&scene, FACTION_VEIL, (vec3){0});
    add_ship(&scene, FACTION_REAVER, (vec3){0, 0, -GUNS_MEET_AT});
    return scene;
}

TEST(a_ship_with_no_shield_becomes_a_wreck_and_a_new_one_comes)
{
    stage scene = open_duel(NULL);
    game_event end = shoot_down(&scene, 0, 1);
    const ship_state *victim = &scene.ships[1];

    assert_that(end.ship == 1 && end.other == 0);
    assert_int_equal(scene.event_counts[EVENT_SHIP_HIT], (int)ceil(FULL_SHIELD / BOLT_DAMAGE));
    assert_that(!victim->is_alive && victim->deaths == 1 && scene.ships[0].kills == 1);
    assert_that(scene.state->scores[SIDE_CONCORD] == 1 && scene.state->scores[SIDE_DRIFT] == 0);
    assert_that(scene.state->counts.kills == 1 && scene.state->thing_count > 3);
    assert_that(scene.state->things[0].kind == THING_WRECK && scene.state->things[0].owner == FACTION_REAVER);

    uint32_t bolts = scene.event_counts[EVENT_FIRED], died_at = scene.state->tick;

    scene.controls[1].buttons = BUTTON_FIRE;
    assert_int_equal(run_until(&scene, EVENT_SHIP_SPAWNED, 10).ship, 1);
    assert_int_equal(scene.state->tick - died_at, RESPAWN_SECONDS * TICKS_PER_SECOND);
    assert_int_equal(scene.event_counts[EVENT_FIRED], bolts);
    assert_that(victim->shield == FULL_SHIELD && victim->energy == FULL_ENERGY && victim->shelter > 0);
    assert_vector_near(victim->before.position, victim->at.position, 0);
    stage_close(&scene);
}

TEST(a_wreck_is_among_the_blows_of_the_tick_in_which_its_ship_ends)
{
    stage scene = open_duel(NULL);
    uint32_t count;

    shoot_down(&scene, 0, 1);

    const blow *blows = field_last_blows(match_field(scene.game), &count);

    assert_that(count == 1 && blows[0].kind == BLOW_WRECK && blows[0].owner == FACTION_REAVER);
    stage_close(&scene);
}

static void assert_spawned_clear(const stage *scene, const ship_state *ship)
{
    vec3 heading = widen(rotatedf(ship->at.rotation, (vec3f){0, 0, -1}));

    for (uint32_t i = 0; i < scene->state->thing_count; i++)
        assert_that(length_of(minus(scene->state->things[i].center, ship->at.position)) >
                    scene->state->things[i].radius + ship->radius);

    for (const ship_state *other = scene->ships; other < scene->ships + MOST_SHIPS; other++)
        assert_that(other == ship || !other->is_alive ||
                    length_of(minus(other->at.position, ship->at.position)) > other->radius + ship->radius);

    assert_vector_near(heading, scaled(unit(ship->at.position), -1), 1e-4);
    assert_that((ship->at.position.z > 0) == (side_of(ship->faction) == SIDE_CONCORD));
}

TEST(ships_spawn_clear_of_rock_and_of_each_other_even_in_a_crowd)
{
    stage scene = stage_open(NULL, NULL);

    /* Their balls cover most of where one side's ships start. */
    for (int x = -2; x <= 2; x++)
        for (int z = 0; z < 3; z++)
            add_rock(&scene, LARGEST_ASTEROID, (vec3){80 * x, z % 2 ? 25 : -25, 130 + 70 * z}, (vec3){0});

    for (int32_t i = 0; i < 400; i++) {
        int32_t place = i % MOST_SHIPS;

        match_leave(scene.game, place);
        assert_int_equal(match_join(scene.game, (faction)(i % FACTION_COUNT), "Pilot", NULL), place);
        assert_spawned_clear(&scene, &scene.ships[place]);
    }

    stage_close(&scene);
}

TEST(a_match_ends_at_its_score_and_then_nothing_counts)
{
    stage scene = open_duel(&(match_desc){.kills_to_win = 2});

    shoot_down(&scene, 1, 0);
    run_until(&scene, EVENT_SHIP_SPAWNED, RESPAWN_SECONDS);
    assert_that(!scene.state->has_ended);
    run_seconds(&scene, 30);
    shoot_down(&scene, 1, 0);
    assert_that(scene.state->has_ended && scene.state->winner == SIDE_DRIFT);

    uint32_t bolts = scene.event_counts[EVENT_FIRED];

    run_until(&scene, EVENT_SHIP_SPAWNED, RESPAWN_SECONDS);
    lose_shelter(&scene);
    put_ship(&scene, 0, (vec3){100, 0, 0}, (vec3){0, 0, -200});
    put_ship(&scene, 1, (vec3){100, 0, -50}, (vec3){0});
    scene.controls[0].buttons = BUTTON_FIRE;
    run_seconds(&scene, 1);

    assert_that(length_of(scene.ships[1].velocity) > 20 && scene.ships[1].shield == FULL_SHIELD);
    assert_int_equal(scene.event_counts[EVENT_FIRED], bolts);
    assert_int_equal(scene.event_counts[EVENT_MATCH_ENDED], 1);
    stage_close(&scene);
}

TEST(when_time_is_up_the_leader_wins_or_it_is_a_draw)
{
    for (int has_leader = 0; has_leader <= 1; has_leader++) {
        stage scene = open_duel(&(match_desc){.kills_to_win = 5, .seconds = 8});

        if (has_leader)
            shoot_down(&scene, 0, 1);

        run_until(&scene, EVENT_MATCH_ENDED, 8);
        assert_int_equal(scene.state->tick, 8 * TICKS_PER_SECOND);
        assert_int_equal(scene.state->winner, has_leader ? SIDE_CONCORD : SIDE_COUNT);
        stage_close(&scene);
    }
}

TEST(a_pilot_that_leaves_takes_its_bolts_along)
{
    stage scene = open_duel(NULL);

    scene.controls[0].buttons = scene.controls[1].buttons = BUTTON_FIRE;
    run_ticks(&scene, 1);
    match_leave(scene.game, 0);

    assert_that(scene.state->shot_count == 1 && scene.state->shots[0].ship == 1);
    assert_that(!scene.ships[0].is_present && simulation_get_info(scene.state->physics).body_count == 1);
    stage_close(&scene);
}

TEST(a_long_name_is_cut_between_characters)
{
    stage scene = stage_open(NULL, NULL);

    match_join(scene.game, FACTION_VEIL, "abcdefghijklmnopqrstuv\xC3\xA9", NULL);
    match_join(scene.game, FACTION_VEIL, "abcdefghijklmnopqrstu\xC3\xA9z", NULL);
    assert_string_equal(scene.ships[0].name, "abcdefghijklmnopqrstuv");
    assert_string_equal(scene.ships[1].name, "abcdefghijklmnopqrstu\xC3\xA9");
    stage_close(&scene);
}

TEST(what_makes_no_sense_is_an_error_and_changes_nothing)
{
    stage scene = open_duel(NULL);
    uint64_t hash = match_hash(scene.game);
    scree_error error = {0};

    assert_int_equal(match_join(scene.game, FACTION_COUNT, "Pilot", &error), NO_SHIP);
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    match_step(scene.game, NULL, &error);
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    match_place_ship(scene.game, 2, &(body_state){0}, &error);
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    match_place_ship(scene.game, 0, &(body_state){.velocity.x = NAN}, &error);
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    match_leave(scene.game, MOST_SHIPS);
    match_leave(scene.game, NO_SHIP);
    assert_that(match_hash(scene.game) == hash);

    for (int i = 2; i < MOST_SHIPS; i++)
        assert_int_equal(match_join(scene.game, FACTION_DELVER, "", NULL), i);

    assert_int_equal(match_join(scene.game, FACTION_DELVER, "", &error), NO_SHIP);
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    stage_close(&scene);
}

static int16_t random_axis(random_stream *chance)
{
    return (int16_t)((int32_t)random_below(chance, 3 * FULL_AXIS) - 3 * FULL_AXIS / 2);
}

/* Ships in a tight ring of rocks do everything at random. */
static uint64_t hash_of_brawl(uint32_t threads, uint64_t controls_seed)
{
    test_allocator allocator = {0};
    scree_context_desc context = test_allocator_desc(&allocator, threads);
    stage scene = stage_open(&(match_desc){.seed = 3}, &context);
    random_stream chance = {controls_seed};

    for (int i = 0; i < MOST_SHIPS; i++) {
        scree_vec2 around = unit_vector((double)i / MOST_SHIPS);

        add_ship(&scene, (faction)(i % FACTION_COUNT), (vec3){35 * around.x, 0, 35 * around.y});

        if (i % 4 == 0)
            add_rock(&scene, 25, (vec3){80 * around.x, 0, 80 * around.y}, (vec3){0});
    }

    for (int turn = 0; turn < 24; turn++) {
        for (ship_controls *controls = scene.controls; controls < scene.controls + MOST_SHIPS; controls++) {
            controls->yaw = random_axis(&chance);
            controls->thrust = random_axis(&chance);
            controls->strafe = random_axis(&chance);
            controls->buttons = (uint8_t)random_bits(&chance);
        }

        run_seconds(&scene, 0.25);
    }

    uint64_t hash = match_hash(scene.game);

    assert_that(scene.state->counts.carves > 0 && scene.state->counts.fractures > 0);
    assert_that(scene.event_counts[EVENT_SHIP_HIT] > 0 && scene.event_counts[EVENT_HOOK_CAUGHT] > 0);
    stage_close(&scene);
    assert_nothing_leaked(&allocator);
    return hash;
}

TEST(the_same_controls_give_the_same_hash_on_any_thread_count)
{
    uint64_t hash = hash_of_brawl(1, 1);

    assert_that(hash_of_brawl(2, 1) == hash);
    assert_that(hash_of_brawl(5, 1) == hash);
    assert_that(hash_of_brawl(1, 2) != hash);
}

TEST(a_match_that_runs_out_of_memory_says_so_and_leaks_nothing)
{
    bool has_failed = true;

    for (uint64_t passed = 0; has_failed; passed++) {
        test_allocator allocator = {0};
        scree_context_desc desc = test_allocator_desc(&allocator, 1);
        scree_context *context = scree_context_create(SCREE_API_VERSION, &desc, NULL);
        const ship_controls controls[MOST_SHIPS] = {{.thrust = FULL_AXIS, .buttons = BUTTON_FIRE}};
        scree_error error = {0};

        test_allocator_refuse_after(&allocator, passed);

        match *game = match_create(context, &(match_desc){0}, stage_shipyard(), &error);

        has_failed = !game || match_join(game, FACTION_VEIL, "Pilot", &error) == NO_SHIP ||
                     match_step(game, controls, &error) != SCREE_OK;
        assert_error(&error, has_failed ? SCREE_OUT_OF_MEMORY : SCREE_OK);
        assert_that(has_failed || passed > 0);

        match_destroy(game);
        scree_context_destroy(context);
        assert_nothing_leaked(&allocator);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ship_with_no_shield_becomes_a_wreck_and_a_new_one_comes),
        cmocka_unit_test(a_wreck_is_among_the_blows_of_the_tick_in_which_its_ship_ends),
        cmocka_unit_test(ships_spawn_clear_of_rock_and_of_each_other_even_in_a_crowd),
        cmocka_unit_test(a_match_ends_at_its_score_and_then_nothing_counts),
        cmocka_unit_test(when_time_is_up_the_leader_wins_or_it_is_a_draw),
        cmocka_unit_test(a_pilot_that_leaves_takes_its_bolts_along),
        cmocka_unit_test(a_long_name_is_cut_between_characters),
        cmocka_unit_test(what_makes_no_sense_is_an_error_and_changes_nothing),
        cmocka_unit_test(the_same_controls_give_the_same_hash_on_any_thread_count),
        cmocka_unit_test(a_match_that_runs_out_of_memory_says_so_and_leaks_nothing),
    };

    return RUN_TESTS(tests);
}
