/* Structures in a simulation, struck by real bodies. */

#include "physics/support/yard.h"

static const scree_box wall_box = {{-3, 0, -0.1}, {3, 4, 0.1}}, footing = {{-3, -1, -1}, {3, 0, 1}};
static const double wall_mass = 6 * 4 * 0.2 * 2400;

static body_id raise_wall(yard *site, scree_structure_desc desc, const matter_desc *matter)
{
    desc.anchors = &footing;
    desc.anchor_count = 1;
    desc.gravity = EARTH_GRAVITY;
    return add_yard_structure(site, shape_box(wall_box.min, wall_box.max), desc, matter);
}

/* From z = -2, at the wall. */
static body_id shoot(yard *site, double x, double y, double mass, double speed)
{
    body_desc desc = flying_at((vec3){x, y, -2}, (vec3){0, 0, speed});

    desc.mass = mass;
    return add_yard_ball(site, 0.15, desc);
}

/* The listed meshes, the rubble's own sum and the bodies must all agree. */
static void check_mass(const yard *site, double mass)
{
    rubble_info info = rubble_get_info(site->pile);
    double shown = 0, loose = 0, moving = 0;
    body_id last = 0;
    rubble_piece listed;

    for (rubble_cursor cursor = {0}; rubble_next_piece(site->pile, &cursor, &listed); last = listed.body) {
        double own = 2400 * data_of_piece(listed.piece).volume,
               carried = body_of(&site->scene, listed.body).mass;

        shown += own;
        loose += carried > 0 ? own : 0;
        moving += listed.body != last ? carried : 0;
    }

    assert_near(shown + info.dropped_mass, mass, 1e-4 * mass);
    assert_near(info.mass, shown, 1e-4 * mass);
    assert_near(moving, loose, 1e-4 * mass);
}

static void run_keeping_mass(yard *site, int steps, double mass)
{
    while (steps-- > 0) {
        step_yard(site);
        check_mass(site, mass);
    }
}

static bool is_standing_at(const yard *site, double x, double y)
{
    shape *probe = shape_create_sphere(site->scene.context, 0.02, NULL);
    body_id found[16];
    uint32_t count = simulation_overlap(site->scene.sim, probe, &(placement){{x, y, 0}, NO_ROTATION}, NULL,
                                        found, 16, NULL);
    bool stands = false;

    for (uint32_t i = 0; i < count && i < 16; i++)
        stands |= body_of(&site->scene, found[i]).kind == BODY_STATIC;

    shape_release(probe);
    return stands;
}

TEST(a_wall_that_is_shot_through_keeps_its_rim)
{
    yard site = open_yard((yard_desc){.has_floor = true});

    raise_wall(&site, (scree_structure_desc){.min_volume = 1e-4}, NULL);
    run_keeping_mass(&site, 5, wall_mass);
    assert_that(is_standing_at(&site, 0, 2));

    for (int i = -1; i <= 1; i++) {
        body_id shot = shoot(&site, 1.2 * i, 2, 40, 50);

        run_keeping_mass(&site, 40, wall_mass);
        assert_that(body_of(&site.scene, shot).center.z > 1);
        assert_that(!is_standing_at(&site, 1.2 * i, 2));
    }

    run_keeping_mass(&site, 120, wall_mass);

    for (int i = 0; i <= 10; i++) {
        assert_that(is_standing_at(&site, -2.9 + 0.58 * i, 0.1) &&
                    is_standing_at(&site, -2.9 + 0.58 * i, 3.9));
        assert_that(is_standing_at(&site, -2.9, 0.1 + 0.38 * i) &&
                    is_standing_at(&site, 2.9, 0.1 + 0.38 * i));
    }

    close_yard(&site);
}

TEST(a_wall_that_is_shot_along_its_base_falls)
{
    yard site = open_yard((yard_desc){.rubble.most_debris = 150, .has_floor = true});
    rubble_piece listed;

    raise_wall(&site, (scree_structure_desc){.min_volume = 1e-3, .max_generation = 2}, NULL);

    for (int i = 0; i < 9; i++) {
        shoot(&site, -2.8 + 0.7 * i, 0.8, 40, 50);
        run_keeping_mass(&site, 10, wall_mass);
    }

    run_keeping_mass(&site, 150, wall_mass);

    for (rubble_cursor cursor = {0}; rubble_next_piece(site.pile, &cursor, &listed);)
        if (body_of(&site.scene, listed.body).kind == BODY_STATIC)
            assert_that(bounds_of_piece(listed.piece).max.y < 1.5);

    /* What stood above the shots had its centre at 2.4. */
    totals fallen = totals_of_yard(&site);

    assert_that(fallen.mass + rubble_get_info(site.pile).dropped_mass > 0.75 * wall_mass);
    assert_that(fallen.center.y < 1);
    assert_that(lowest_in_yard(&site) > 0);
    assert_that(rubble_get_info(site.pile).dropped_mass > 0);
    close_yard(&site);
}

static double mass_that_falls_from_beam(double length)
{
    yard site = open_yard((yard_desc){.has_floor = true});
    scree_box root = {{-1, 0, -1}, {0, 9, 1}};
    scree_structure_desc desc = {&root, 1, .gravity = EARTH_GRAVITY, .tensile_strength = 2e6,
                                 .impact_strength = 1e9};

    add_yard_structure(&site, shape_box((vec3){0, 5, -0.25}, (vec3){length, 5.5, 0.25}), desc, NULL);
    run_keeping_mass(&site, 180, 600 * length);
    totals fallen = rubble_get_info(site.pile).debris_count > 0 ? totals_of_yard(&site) : (totals){0};

    assert_that(fallen.center.y < 1);
    close_yard(&site);
    return fallen.mass;
}

/* A beam of height h breaks at the length where 3 density g length² / h is its strength. */
TEST(an_overloaded_cantilever_falls)
{
    double limit = sqrt(2e6 * 0.5 / (3 * 2400 * 9.81));

    assert_near(mass_that_falls_from_beam(0.8 * limit), 0, 0);
    assert_that(mass_that_falls_from_beam(1.2 * limit) > 600 * limit / 2);
}

/* The block's weight is 30 times the wall's strength in each step. */
TEST(weight_is_no_blow_but_a_fall_is)
{
    for (int height = 0; height <= 1; height++) {
        yard site = open_yard((yard_desc){0});

        raise_wall(&site, (scree_structure_desc){0}, NULL);
        add_yard_box(&site, (vec3){0.5, 0.1, 0.1},
                     (body_desc){.state.at.position.y = 4.1 + height, .mass = 1e4});
        run_yard(&site, 1);
        assert_int_equal(rubble_get_info(site.pile).break_count > 0, height > 0);
        close_yard(&site);
    }
}

TEST(a_light_ball_does_no_harm)
{
    yard site = open_yard((yard_desc){0});

    raise_wall(&site, (scree_structure_desc){0}, NULL);
    body_id shot = shoot(&site, 0, 2, 2, 20);

    run_yard(&site, 0.5);
    assert_int_equal(rubble_get_info(site.pile).break_count, 0);
    assert_that(body_of(&site.scene, shot).center.z < 0);
    close_yard(&site);
}

/* Wherever in a step the ball arrives. */
TEST(a_ball_that_breaks_through_keeps_what_was_not_absorbed)
{
    for (int speed = 100; speed < 200; speed += 13) {
        yard site = open_yard((yard_desc){.is_weightless = true});

        /* The pieces do not meet each other, so they hand nothing back to the wall. */
        raise_wall(&site, (scree_structure_desc){0}, &(matter_desc){.traits.filter.group = 1});
        body_id shot = shoot(&site, 0, 2, 20, speed);

        for (int step = 0; step < 10 && rubble_get_info(site.pile).break_count == 0; step++)
            step_yard(&site);

        double left = body_of(&site.scene, shot).state.velocity.z;

        assert_that(left > 0.3 * speed && left < speed);
        assert_near(totals_of_yard(&site).momentum.z, 20 * speed, 0.01 * 20 * speed);

        run_yard(&site, 1);
        assert_that(body_of(&site.scene, shot).center.z > 1);
        close_yard(&site);
    }
}

TEST(shards_pass_the_rim_of_a_hole_but_not_the_bottom_of_a_crater)
{
    for (int is_thick = 0; is_thick <= 1; is_thick++) {
        yard site = open_yard((yard_desc){.is_weightless = true});
        scree_structure_desc desc = {&footing, 1, .toughness = 20000, .max_generation = 1};
        test_shape block = shape_box((vec3){-2, 0, 0}, (vec3){2, 4, is_thick ? 3 : 0.2});
        body_id part = add_yard_structure(&site, block, desc, NULL);
        uint32_t group = body_of(&site.scene, part).filter.group;
        rubble_piece listed;

        assert_ok(rubble_hit(site.pile, part, &(scree_impact){{0, 2, 0}, {0, 0, 4000}, 0}, NULL, NULL));
        run_yard(&site, 0.5);

        for (rubble_cursor cursor = {0}; rubble_next_piece(site.pile, &cursor, &listed);) {
            body_info shard = body_of(&site.scene, listed.body);

            if (shard.kind == BODY_DYNAMIC) {
                assert_int_equal(shard.center.z > 1, !is_thick);
                assert_int_not_equal(shard.filter.group, group);
            }
        }

        assert_that(rubble_get_info(site.pile).debris_count > 5);
        close_yard(&site);
    }
}

TEST(a_box_that_breaks_through_with_a_corner_gains_no_energy)
{
    for (uint64_t seed = 0; seed < 8; seed++) {
        yard site = open_yard((yard_desc){.is_weightless = true});
        body_desc desc = flying_at((vec3){0, 2, -2}, (vec3){0, 0, 80 + 7 * (double)seed});

        desc.state.at.rotation = random_attitude(&(random_stream){seed});
        desc.mass = 40;
        raise_wall(&site, (scree_structure_desc){.toughness = 1000}, NULL);
        add_yard_box(&site, (vec3){0.3, 0.1, 0.1}, desc);
        double energy = totals_of_yard(&site).kinetic_energy;

        for (int step = 0; step < 10; step++) {
            step_yard(&site);
            assert_that(totals_of_yard(&site).kinetic_energy < 1.001 * energy);
        }

        assert_that(rubble_get_info(site.pile).break_count > 0);
        close_yard(&site);
    }
}

static const matter_desc adrift = {.frame = {.origin = {0.5, 0.5, 0.5},
                                             .at = {{1, 2, 3}, {0.5F, 0.5F, -0.5F, 0.5F}},
                                             .velocity = {20, -3, 1},
                                             .spin = {0.3, 1, -0.5}}};

static void check_momenta(totals after, totals before)
{
    assert_near(after.mass, before.mass, 1e-4 * before.mass);
    assert_same_place(after.momentum, before.momentum, 0.001 * length_of(before.momentum));
    assert_same_place(after.angular_momentum, before.angular_momentum,
                      0.01 * length_of(before.angular_momentum));
}

TEST(momentum_is_kept_when_free_bodies_shatter_each_other)
{
    yard site = open_yard((yard_desc){.is_weightless = true});
    matter_desc oncoming = {.frame = {.at.position = {4, 1.2, 2.8}, .velocity = {-5, 0, 0}}};

    add_yard_structure(&site, shape_cube(1),
                       (scree_structure_desc){.impact_strength = 1000, .toughness = 50000}, &adrift);
    add_yard_structure(&site, shape_cube(0.8), (scree_structure_desc){.max_generation = 1}, &oncoming);
    totals before = totals_of_yard(&site);

    for (int step = 0; step < 30; step++) {
        run_keeping_mass(&site, 1, before.mass);
        assert_that(totals_of_yard(&site).kinetic_energy < 1.001 * before.kinetic_energy);
    }

    totals after = totals_of_yard(&site);

    assert_that(rubble_get_info(site.pile).debris_count > 15);
    check_momenta(after, before);
    close_yard(&site);
}

TEST(a_hit_breaks_a_moving_body_where_it_is_and_the_rest_keeps_its_id)
{
    yard site = open_yard((yard_desc){.is_weightless = true});
    body_id rock = add_yard_structure(&site, shape_cube(1), (scree_structure_desc){0}, &adrift);
    rubble_piece listed;
    double absorbed = 0;

    run_yard(&site, 0.5);
    assert_that(rubble_next_piece(site.pile, &(rubble_cursor){0}, &listed));

    totals expected = totals_of_yard(&site);
    scree_impact impact = {point_out_of_frame(&listed.frame, (vec3){1, 0.9, 0.9}),
                           rotated(listed.frame.at.rotation, (vec3){-500, 0, 0}), 0};

    assert_ok(rubble_hit(site.pile, rock, &impact, &absorbed, NULL));
    assert_that(absorbed > 0.1 && absorbed < 1);
    check_mass(&site, 2400);

    vec3 taken = scaled(impact.impulse, absorbed);
    totals after = totals_of_yard(&site);
    vec3 moved = minus(after.momentum, expected.momentum);
    vec3 turned = minus(after.angular_momentum, expected.angular_momentum);

    assert_same_place(moved, taken, 0.01 * length_of(taken));
    assert_same_place(turned, cross(impact.at, taken), 0.01 * length_of(cross(impact.at, taken)));
    assert_that(rubble_get_info(site.pile).debris_count > 0 && body_of(&site.scene, rock).mass > 2000);

    for (rubble_cursor cursor = {0}; rubble_next_piece(site.pile, &cursor, &listed);)
        if (listed.body != rock)
            assert_same_place(listed_center(&listed), impact.at, 0.5);

    close_yard(&site);
}

static rubble_piece largest_debris(const yard *site, uint32_t skipped)
{
    rubble_piece listed, largest = {0};
    uint32_t place = 0;
    double most = 0;

    for (rubble_cursor cursor = {0}; rubble_next_piece(site->pile, &cursor, &listed);) {
        double mass = place++ < skipped ? 0 : body_of(&site->scene, listed.body).mass;

        largest = mass > most ? listed : largest;
        most = greater(most, mass);
    }

    assert_that(most > 0);
    return largest;
}

TEST(debris_breaks_again_until_its_last_generation_and_is_then_only_pushed)
{
    yard site = open_yard((yard_desc){.is_weightless = true});
    piece_frame frame = {.at = {{50, 0, 9}, rotation_about((vec3f){0, 2, 0})}};
    body_id wall =
        raise_wall(&site, (scree_structure_desc){.max_generation = 2}, &(matter_desc){.frame = frame});

    assert_ok(rubble_hit(site.pile, wall,
                         &(scree_impact){point_out_of_frame(&frame, (vec3){1, 2, 0}), .radius = 0.8}, NULL,
                         NULL));
    rubble_piece shard = largest_debris(&site, 0);
    uint32_t count = rubble_get_info(site.pile).piece_count;

    assert_same_place(point_into_frame(&frame, listed_center(&shard)), ((vec3){1, 2, 0}), 0.81);
    assert_ok(
        rubble_hit(site.pile, shard.body, &(scree_impact){listed_center(&shard), .radius = 0.5}, NULL, NULL));
    assert_that(rubble_get_info(site.pile).piece_count > count);
    check_mass(&site, wall_mass);

    /* The newest are listed last. */
    shard = largest_debris(&site, count);
    scree_impact push = {listed_center(&shard), {0, 1, 0}, 0.5};

    assert_ok(rubble_hit(site.pile, shard.body, &push, NULL, NULL));
    assert_int_equal(rubble_get_info(site.pile).break_count, 2);
    assert_near(totals_of_yard(&site).momentum.y, 1, 1e-3);
    close_yard(&site);
}

TEST(a_steps_contacts_count_once)
{
    yard site = open_yard((yard_desc){.is_weightless = true});

    raise_wall(&site, (scree_structure_desc){0}, NULL);
    shoot(&site, 0, 2, 40, 50);

    for (int step = 0; step < 20; step++) {
        step_yard(&site);
        uint64_t hash = simulation_hash(site.scene.sim);

        assert_ok(rubble_update(site.pile, NULL));
        assert_int_equal(simulation_hash(site.scene.sim), hash);
    }

    assert_that(rubble_get_info(site.pile).break_count > 0);
    close_yard(&site);
}

TEST(bad_structures_and_hits_are_refused)
{
    yard site = open_yard((yard_desc){0});
    scree_solid *bare = solid_of_shape(site.scene.context, shape_cube(1));
    scree_structure *without_hulls = scree_structure_create(bare, NULL, NULL);
    scree_structure *anchored =
        new_yard_structure(&site, shape_cube(1), (scree_structure_desc){&footing, .anchor_count = 1});
    scree_error error = {0};

    assert_int_equal(rubble_add_structure(site.pile, without_hulls, NULL, &error), 0);
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    assert_int_equal(rubble_add_structure(site.pile, anchored, &adrift, &error), 0);
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    assert_int_equal(rubble_add_structure(site.pile, NULL, NULL, &error), 0);
    assert_error(&error, SCREE_INVALID_ARGUMENT);

    body_id part = rubble_add_structure(site.pile, anchored, NULL, &error);
    const scree_impact bad[] = {{.at.x = NAN}, {.impulse.y = INFINITY}, {.radius = -1}};

    for (size_t i = 0; i < sizeof bad / sizeof bad[0]; i++) {
        rubble_hit(site.pile, part, &bad[i], NULL, &error);
        assert_error(&error, SCREE_INVALID_ARGUMENT);
    }

    assert_that(rubble_remove(site.pile, part));
    assert_int_equal(simulation_get_info(site.scene.sim).body_count, 0);
    rubble_hit(site.pile, part, &(scree_impact){0}, NULL, &error);
    assert_error(&error, SCREE_INVALID_ARGUMENT);

    scree_structure_destroy(without_hulls);
    scree_solid_destroy(bare);
    close_yard(&site);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wall_that_is_shot_through_keeps_its_rim),
        cmocka_unit_test(a_wall_that_is_shot_along_its_base_falls),
        cmocka_unit_test(an_overloaded_cantilever_falls),
        cmocka_unit_test(weight_is_no_blow_but_a_fall_is),
        cmocka_unit_test(a_light_ball_does_no_harm),
        cmocka_unit_test(a_ball_that_breaks_through_keeps_what_was_not_absorbed),
        cmocka_unit_test(shards_pass_the_rim_of_a_hole_but_not_the_bottom_of_a_crater),
        cmocka_unit_test(a_box_that_breaks_through_with_a_corner_gains_no_energy),
        cmocka_unit_test(momentum_is_kept_when_free_bodies_shatter_each_other),
        cmocka_unit_test(a_hit_breaks_a_moving_body_where_it_is_and_the_rest_keeps_its_id),
        cmocka_unit_test(debris_breaks_again_until_its_last_generation_and_is_then_only_pushed),
        cmocka_unit_test(a_steps_contacts_count_once),
        cmocka_unit_test(bad_structures_and_hits_are_refused),
    };

    return RUN_TESTS(tests);
}
