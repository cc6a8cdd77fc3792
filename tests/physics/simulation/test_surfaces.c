/* Restitution and friction, against their formulas. */

#include "physics/support/scenes.h"

static const double restitutions[] = {0, 0.25, 0.5, 0.8, 1};
static const double frictions[] = {0.1, 0.3, 0.6, 0.9};

static body_id put_floor(const rig *scene, body_surface surface, quaternion tilt, bool is_mesh)
{
    vec3 half_size = {50, 1, 50};

    return put_body(scene,
                    (body_desc){.kind = BODY_STATIC,
                                .shape = (is_mesh ? cuboid_mesh_shape : cuboid_shape)(scene, half_size),
                                .state.at = {widen(rotatedf(tilt, (vec3f){0, -1, 0})), tilt},
                                .surface = &surface});
}

TEST(two_spheres_part_at_the_restitution_times_the_speed_at_which_they_met)
{
    random_stream stream = {1};

    for (size_t i = 0; i < 8 * COUNT_OF(restitutions); i++) {
        rig scene = open_rig(IN_SPACE);
        double restitution = restitutions[i % COUNT_OF(restitutions)];
        double speed = random_between(&stream, 2, 60), mass = random_between(&stream, 0.1, 10);
        vec3 line = unit(random_offset(&stream, 1));
        body_id moving = put_ball(&scene, scaled(line, -2), scaled(line, speed));
        body_id struck = put_body(&scene, (body_desc){.shape = sphere_shape(&scene, 0.5),
                                                      .mass = mass,
                                                      .surface = &(body_surface){0, restitution}});

        run_seconds(&scene, 1);

        double passed_on = (1 + restitution) * speed / (1 + mass), kept = speed - mass * passed_on;

        assert_vector_near(body_of(&scene, struck).state.velocity, scaled(line, passed_on), 0.01 * speed);
        assert_vector_near(body_of(&scene, moving).state.velocity, scaled(line, kept), 0.01 * speed);
        close_rig(&scene);
    }
}

/* As a share of the drop. */
static double height_of_rebound(bool is_box, double restitution, double drop)
{
    rig scene = open_rig(ON_EARTH);
    vec3 at = {0, 0.5 + drop, 0};
    body_id floor = put_floor(&scene, (body_surface){0.6, restitution}, NO_ROTATION, false);
    body_id dropped = is_box ? put_crate(&scene, at) : put_ball(&scene, at, (vec3){0});
    bool has_landed = false;
    double highest = 0;

    for (int step = 0; step < 3 * STEPS_A_SECOND; step++) {
        run_steps(&scene, 1);

        if (has_landed)
            highest = greater(highest, body_of(&scene, dropped).center.y - 0.5);

        has_landed |= find_contact(&scene, floor, dropped, NULL);
    }

    assert_true(has_landed);
    close_rig(&scene);
    return highest / drop;
}

TEST(a_dropped_body_rises_to_the_square_of_the_restitution)
{
    for (int is_box = 0; is_box < 2; is_box++)
        for (size_t i = 0; i < COUNT_OF(restitutions); i++)
            for (int drop = 0; drop < 6; drop++)
                assert_near(height_of_rebound(is_box, restitutions[i], 3 + 0.37 * drop),
                            restitutions[i] * restitutions[i], 0.02);
}

TEST(a_slow_body_does_not_bounce)
{
    rig scene = open_rig(IN_SPACE);
    body_id slow = put_ball(&scene, (vec3){0, 0.7, 0}, (vec3){0, -0.4, 0});

    put_floor(&scene, (body_surface){0, 1}, NO_ROTATION, false);
    run_seconds(&scene, 2);
    assert_near(body_of(&scene, slow).center.y, 0.5, 0.01);
    close_rig(&scene);
}

/* How far a slab or a ball goes in two seconds, from rest on a slope that falls towards `heading`. */
static double run_down_slope(double friction, double angle, double heading, bool is_ball, bool on_mesh)
{
    rig scene = open_rig(RESTLESS_ON_EARTH);
    body_surface surface = {friction, 0};
    quaternion tilt = rotation_about(narrow(scaled((vec3){cos(heading), 0, sin(heading)}, angle)));
    vec3 start = widen(rotatedf(tilt, (vec3f){0, 0.2F, 0}));
    shape *form = is_ball ? sphere_shape(&scene, 0.2) : cuboid_shape(&scene, (vec3){0.5, 0.2, 0.5});
    body_id body =
        put_body(&scene, (body_desc){.shape = form, .state.at = {start, tilt}, .surface = &surface});

    put_floor(&scene, surface, tilt, on_mesh);
    run_seconds(&scene, 2);

    double distance = length_of(minus(body_of(&scene, body).center, start));
    close_rig(&scene);
    return distance;
}

TEST(a_slab_holds_half_a_degree_below_the_friction_angle_and_slides_half_a_degree_above)
{
    double half_degree = RADIANS_PER_TURN / 720;

    for (size_t i = 0; i < COUNT_OF(frictions); i++) {
        for (int way = 0; way < 6; way++) {
            double angle = atan(frictions[i]), heading = 0.4 * way;

            assert_near(run_down_slope(frictions[i], angle - half_degree, heading, false, way % 2), 0, 0.01);
            assert_that(run_down_slope(frictions[i], angle + half_degree, heading, false, way % 2) > 0.15);
        }
    }
}

TEST(a_slab_slides_down_a_steep_slope_as_coulomb_says)
{
    for (size_t i = 0; i < COUNT_OF(frictions); i++) {
        for (int way = 0; way < 6; way++) {
            double angle = atan(frictions[i]) + 0.2;
            double expected = 2 * GRAVITY * (sin(angle) - frictions[i] * cos(angle));

            assert_near(run_down_slope(frictions[i], angle, 0.4 * way, false, way % 2), expected,
                        0.02 * expected);
        }
    }
}

TEST(a_ball_rolls_down_a_slope_at_five_sevenths_of_the_pace_of_sliding)
{
    double sliding = 2 * GRAVITY * sin(0.3);

    for (int on_mesh = 0; on_mesh < 2; on_mesh++) {
        assert_near(run_down_slope(0, 0.3, 1, true, on_mesh), sliding, 0.01 * sliding);
        assert_near(run_down_slope(0.6, 0.3, 1, true, on_mesh), sliding * 5 / 7, 0.01 * sliding);
    }
}

TEST(a_thrown_crate_stops_by_the_geometric_mean_of_the_frictions)
{
    rig scene = open_rig(ON_EARTH);
    body_id crate = put_crate(&scene, (vec3){0, 0.5, 0});
    double distance = 5 * 5 / (2 * GRAVITY * sqrt(0.6 * 0.15));

    put_floor(&scene, (body_surface){0.15, 0}, NO_ROTATION, false);
    assert_ok(body_add_impulse(scene.sim, crate, (vec3){3, 0, 4}, NULL, NULL));
    run_seconds(&scene, 3);
    assert_vector_near(body_of(&scene, crate).center, ((vec3){0.6 * distance, 0.5, 0.8 * distance}),
                       0.02 * distance);
    close_rig(&scene);
}

TEST(friction_stops_a_crate_that_spins_on_the_spot)
{
    rig scene = open_rig(RESTLESS_ON_EARTH);
    body_id crate = put_crate(&scene, (vec3){0, 0.5, 0});

    put_ground(&scene, (vec3){0});
    assert_ok(body_set_state(scene.sim, crate, &(body_state){.at.position.y = 0.5, .spin.y = 10}, NULL));
    run_seconds(&scene, 0.2);
    assert_that(body_of(&scene, crate).state.spin.y > 4);
    run_seconds(&scene, 1);
    assert_near(length_of(body_of(&scene, crate).state.spin), 0, 0.01);
    close_rig(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_spheres_part_at_the_restitution_times_the_speed_at_which_they_met),
        cmocka_unit_test(a_dropped_body_rises_to_the_square_of_the_restitution),
        cmocka_unit_test(a_slow_body_does_not_bounce),
        cmocka_unit_test(a_slab_holds_half_a_degree_below_the_friction_angle_and_slides_half_a_degree_above),
        cmocka_unit_test(a_slab_slides_down_a_steep_slope_as_coulomb_says),
        cmocka_unit_test(a_ball_rolls_down_a_slope_at_five_sevenths_of_the_pace_of_sliding),
        cmocka_unit_test(a_thrown_crate_stops_by_the_geometric_mean_of_the_frictions),
        cmocka_unit_test(friction_stops_a_crate_that_spins_on_the_spot),
    };

    return RUN_TESTS(tests);
}
