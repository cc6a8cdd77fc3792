/* What strikes and collisions do to things, and how the pieces move. */

#include "space.h"

#include "rules/terms/materials.h"

static const body_state adrift = {{{30, -20, 10}, {0.5F, 0.5F, -0.5F, 0.5F}}, {3, -2, 1}, {0.1, 0.2, -0.1}};

TEST(a_bolt_digs_where_it_hits_a_moving_asteroid_and_pushes_it)
{
    space *sky = open_space((field_desc){0});
    thing_id id = add_asteroid(sky, ROUND_SEED, 20, adrift);

    pass_ticks(sky, 45);

    thing_state whole = thing_of(sky, id);
    vec3 from = plus(whole.center, (vec3){0, 50, 0}), path = {0, -50, 0};
    strike hit = aim_at(sky, from, path);

    hit.radius = 3;
    hit.depth = 1;
    hit.impulse = whole.mass;
    hit.ship = 5;
    assert_ok(field_strike(sky->rocks, &hit, NULL, &sky->error));

    thing_state dug = thing_of(sky, id);
    const game_event *event = &sky->state.events.items[0];

    assert_near(hit.at.y - aim_at(sky, from, path).at.y, 4, 0.5);
    assert_that(dug.revision > whole.revision && dug.mass < whole.mass);
    assert_vector_near(dug.velocity, plus(whole.velocity, hit.direction), 0.02);
    assert_int_equal(sky->state.counts.carves, 1);
    assert_that(sky->state.events.count == 1 && event->kind == EVENT_CARVED && event->ship == 5);
    assert_that(event->material < MATERIAL_HULL && event->amount == 3);

    pass_ticks(sky, 1);
    assert_vector_near(thing_of(sky, id).at.position, whole.at.position, 0.1);
    close_space(sky);
}

TEST(a_ship_flies_through_a_tunnel_and_bounces_where_there_is_none)
{
    for (int is_dug = 0; is_dug < 2; is_dug++) {
        space *sky = open_space((field_desc){0});
        thing_id id = add_asteroid(sky, ROUND_SEED, 30, (body_state){0});
        body_id ship = add_ship_body(sky, (vec3){0, 0, 50}, (vec3){0, 0, -50});

        if (is_dug)
            bore(sky, id, (vec3){0, 0, 40}, (vec3){0, 0, -80}, 6);

        pass_seconds(sky, 2);
        assert_that(is_dug ? info_of(sky, ship).state.velocity.z == -50 : info_of(sky, ship).center.z > 10);
        assert_int_equal(sky->state.counts.fractures, 0);
        close_space(sky);
    }
}

static void cut_neck(space *sky, thing_id id)
{
    bore(sky, id, (vec3){0, 0, -40}, (vec3){0, 0, 80}, 14);
}

TEST(what_is_cut_off_keeps_the_motion_that_it_had_and_drifts_clear)
{
    space *sky = open_space((field_desc){0});
    body_state motion = {.velocity = {1, 2, 3}, .spin = {0, 0, 0.3}};
    thing_id id = add_asteroid(sky, DUMBBELL_SEED, 30, motion);
    body_info whole = info_of(sky, thing_of(sky, id).body);
    vec3 expected = {0};

    cut_neck(sky, id);
    assert_that(sky->state.thing_count >= 2);

    for (uint32_t i = 0; i < sky->state.thing_count; i++) {
        const thing_state *part = &sky->state.things[i];

        assert_vector_near(part->velocity, velocity_at(&whole, part->center), PARTING_SPEED + 1e-3);
        assert_vector_near(part->spin, motion.spin, 1e-5);
        expected = plus(expected, scaled(velocity_at(&whole, part->center), part->mass));
    }

    assert_vector_near(totals_of(sky).momentum, expected, 1e-5 * whole.mass);

    double gap = length_of(minus(thing_of(sky, id).center, thing_of(sky, id + 1).center));

    pass_seconds(sky, 3);
    assert_that(length_of(minus(thing_of(sky, id).center, thing_of(sky, id + 1).center)) > gap + 3);
    assert_that(sky->event_counts[EVENT_CUT_LOOSE] >= 1);
    close_space(sky);
}

TEST(what_was_cut_off_collides_with_its_parent_once_it_is_clear)
{
    space *sky = open_space((field_desc){0});
    thing_id id = add_asteroid(sky, DUMBBELL_SEED, 30, (body_state){0});

    cut_neck(sky, id);
    pass_seconds(sky, 1);

    thing_state piece = thing_of(sky, id + 1);
    vec3 way = unit(minus(thing_of(sky, id).center, piece.center));

    body_add_impulse(sky->physics, piece.body, scaled(way, 12 * piece.mass), NULL, &sky->error);
    pass_seconds(sky, 5);
    assert_that(dot(thing_of(sky, id).velocity, way) > 2);
    close_space(sky);
}

TEST(hits_add_up_to_a_shatter_sooner_for_a_small_asteroid)
{
    uint32_t hits[2] = {0};

    for (int is_large = 0; is_large < 2; is_large++) {
        space *sky = open_space((field_desc){0});
        thing_id id = add_asteroid(sky, ROUND_SEED, is_large ? 30 : 8, (body_state){0});
        strike hit = {.target = id, .damage = BOLT_DAMAGE};

        for (; field_find(sky->rocks, hit.target); hits[is_large]++)
            assert_ok(field_strike(sky->rocks, &hit, NULL, &sky->error));

        assert_that(count_things(sky, THING_BOULDER) >= 4 && sky->state.counts.fractures == 1);
        assert_ok(field_strike(sky->rocks, &hit, NULL, &sky->error));
        close_space(sky);
    }

    assert_that(hits[0] > 5 && hits[0] < 20 && hits[1] > 100);
}

TEST(shards_share_the_momentum_fly_apart_gently_and_gain_no_speed)
{
    for (uint64_t seed = 0; seed < 8; seed++) {
        space *sky = open_space((field_desc){.seed = seed});
        thing_id id = add_asteroid(sky, seed, 25, (body_state){.velocity = {3, -2, 1}});
        thing_state whole = thing_of(sky, id);

        smash(sky, id);

        totals born = totals_of(sky);

        assert_near(born.mass / whole.mass, 1, 0.05);
        assert_vector_near(scaled(born.momentum, 1 / born.mass), whole.velocity, 1e-3);
        assert_that(born.top_speed < length_of(whole.velocity) + 2 * SHARD_SPEED);

        for (int tick = 0; tick < 4 * TICKS_PER_SECOND; tick++) {
            pass_ticks(sky, 1);
            assert_that(totals_of(sky).top_speed < 1.25 * born.top_speed);
        }

        double spread = 0;

        for (uint32_t i = 0; i < sky->state.thing_count; i++)
            spread = greater(spread, length_of(minus(sky->state.things[i].center,
                                                     plus(whole.center, scaled(whole.velocity, 4)))));

        assert_that(spread > whole.radius);
        assert_int_equal(sky->event_counts[EVENT_SHATTERED], 1);
        close_space(sky);
    }
}

TEST(a_ship_in_a_tunnel_is_not_inside_the_shards)
{
    for (uint64_t seed = 0; seed < 4; seed++) {
        space *sky = open_space((field_desc){.seed = seed});
        thing_id id = add_asteroid(sky, ROUND_SEED, 35, (body_state){0});

        bore(sky, id, (vec3){0, -10, 45}, (vec3){0, 0, -90}, 5);

        body_info ship = info_of(sky, add_ship_body(sky, (vec3){0, -10, 0}, (vec3){0}));
        collision_filter rocks = {.ignored_layers = ~(1U << LAYER_ROCKS)};

        smash(sky, id);
        assert_int_equal(simulation_overlap(sky->physics, ship.shape, &ship.state.at, &rocks, NULL, 0, NULL),
                         0);
        close_space(sky);
    }
}

TEST(one_thing_shatters_in_a_tick_and_the_others_follow)
{
    space *sky = open_space((field_desc){0});

    for (int i = 0; i < 3; i++)
        add_asteroid(sky, 1, 12, (body_state){.at.position = {100.0 * i, 0, 0}});

    for (thing_id id = 1; id <= 3; id++)
        smash(sky, id);

    for (uint32_t tick = 1; tick <= 3; tick++) {
        pass_ticks(sky, 1);
        assert_int_equal(count_things(sky, THING_ASTEROID), 3 - tick);
    }

    close_space(sky);
}

TEST(a_hard_collision_shatters_the_lighter_rock_and_a_soft_one_bounces)
{
    for (int is_hard = 0; is_hard < 2; is_hard++) {
        space *sky = open_space((field_desc){0});
        thing_id large = add_asteroid(sky, ROUND_SEED, 30, (body_state){0});
        thing_id small =
            add_asteroid(sky, ROUND_SEED, 8,
                         (body_state){.at.position = {45, 0, 0}, .velocity = {is_hard ? -60 : -8, 0, 0}});

        pass_seconds(sky, 3);
        assert_that(thing_of(sky, large).velocity.x < 0);
        assert_that(is_hard ? !field_find(sky->rocks, small) : thing_of(sky, small).velocity.x > -4);
        assert_that(is_hard == (sky->state.counts.fractures > 0));
        close_space(sky);
    }
}

TEST(a_slung_rock_makes_a_hole_in_the_station_which_never_moves_or_shatters)
{
    space *sky = open_space((field_desc){.has_station = true});
    thing_state whole = thing_of(sky, 1);

    add_asteroid(sky, ROUND_SEED, 9, (body_state){.at.position = {110, 0, 0}, .velocity = {-70, 0, 0}});
    pass_seconds(sky, 2);
    assert_that(thing_of(sky, 1).revision > whole.revision);

    assert_ok(field_strike(sky->rocks,
                           &(strike){.target = 1, .direction = {1, 0, 0}, .damage = INFINITY, .impulse = 1e9},
                           NULL, &sky->error));
    pass_ticks(sky, 2);
    assert_vector_near(thing_of(sky, 1).at.position, whole.at.position, 0);
    close_space(sky);
}

TEST(the_station_loses_what_is_cut_off)
{
    space *sky = open_space((field_desc){.has_station = true});

    /* The mast stands on the core. */
    bore(sky, 1, (vec3){-5, 49, 0}, (vec3){10, 0, 0}, 2);
    assert_that(count_things(sky, THING_SCRAP) > 0);
    pass_seconds(sky, 2);
    assert_that(totals_of(sky).mass > 0 && totals_of(sky).top_speed < 3 * PARTING_SPEED);
    close_space(sky);
}

TEST(a_wreck_has_the_ships_mass_and_momentum_and_flies_apart)
{
    space *sky = open_space((field_desc){0});
    ship_state ship = {.faction = FACTION_DELVER, .at = adrift.at, .velocity = {40, 0, 10}};

    assert_ok(field_wreck(sky->rocks, &ship, plus(ship.at.position, (vec3){1, 1, 0}), &sky->error));

    totals born = totals_of(sky);
    double spread = 0;

    assert_that(count_things(sky, THING_WRECK) >= 4);
    assert_near(born.mass, faction_traits_of(FACTION_DELVER)->mass, 1);
    assert_vector_near(scaled(born.momentum, 1 / born.mass), ship.velocity, 1e-3);
    pass_seconds(sky, 1);

    for (uint32_t i = 0; i < sky->state.thing_count; i++) {
        assert_int_equal(sky->state.things[i].owner, FACTION_DELVER);
        spread = greater(
            spread, length_of(minus(sky->state.things[i].center, plus(ship.at.position, ship.velocity))));
    }

    assert_that(spread > WRECK_SPEED / 2 && spread < 3 * WRECK_SPEED);
    close_space(sky);
}

TEST(a_strike_that_makes_no_sense_changes_nothing)
{
    space *sky = open_space((field_desc){0});
    thing_id id = add_asteroid(sky, 1, 10, (body_state){0});
    uint64_t hash = field_hash(sky->rocks);
    const strike senseless[] = {
        {.target = id, .at = {NAN, 0, 0}, .damage = 1},
        {.target = id, .radius = -1, .damage = 1},
        {.target = id, .radius = 1e4, .damage = 1},
        {.target = id, .depth = INFINITY, .damage = 1},
        {.target = id, .damage = NAN},
        {.target = id, .damage = 1, .impulse = NAN},
    };

    for (size_t i = 0; i < COUNT_OF(senseless); i++) {
        field_strike(sky->rocks, &senseless[i], NULL, &sky->error);
        assert_error(&sky->error, SCREE_INVALID_ARGUMENT);
    }

    assert_int_equal(field_hash(sky->rocks), hash);
    close_space(sky);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bolt_digs_where_it_hits_a_moving_asteroid_and_pushes_it),
        cmocka_unit_test(a_ship_flies_through_a_tunnel_and_bounces_where_there_is_none),
        cmocka_unit_test(what_is_cut_off_keeps_the_motion_that_it_had_and_drifts_clear),
        cmocka_unit_test(what_was_cut_off_collides_with_its_parent_once_it_is_clear),
        cmocka_unit_test(hits_add_up_to_a_shatter_sooner_for_a_small_asteroid),
        cmocka_unit_test(shards_share_the_momentum_fly_apart_gently_and_gain_no_speed),
        cmocka_unit_test(a_ship_in_a_tunnel_is_not_inside_the_shards),
        cmocka_unit_test(one_thing_shatters_in_a_tick_and_the_others_follow),
        cmocka_unit_test(a_hard_collision_shatters_the_lighter_rock_and_a_soft_one_bounces),
        cmocka_unit_test(a_slung_rock_makes_a_hole_in_the_station_which_never_moves_or_shatters),
        cmocka_unit_test(the_station_loses_what_is_cut_off),
        cmocka_unit_test(a_wreck_has_the_ships_mass_and_momentum_and_flies_apart),
        cmocka_unit_test(a_strike_that_makes_no_sense_changes_nothing),
    };

    return RUN_TESTS(tests);
}
