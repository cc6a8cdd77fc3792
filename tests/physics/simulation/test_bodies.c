/* Single bodies: their mass, and what forces, impulses and changes do to them. */

#include "physics/support/scenes.h"

/* A box of 1 by 2 by 3 metres and 12 kg has these moments of inertia. */
static const vec3 block_inertia = {13, 10, 5};
static const vec3 block_place = {10, 20, 30};

static body_id put_block(const rig *scene, quaternion rotation)
{
    return put_body(scene, (body_desc){.shape = cuboid_shape(scene, (vec3){0.5, 1, 1.5}),
                                       .state.at = {block_place, rotation},
                                       .density = 2});
}

static vec3 spin_of_block(quaternion rotation, vec3 angular_momentum)
{
    vec3 own = widen(unrotatedf(rotation, narrow(angular_momentum)));
    vec3 spin = {own.x / block_inertia.x, own.y / block_inertia.y, own.z / block_inertia.z};

    return widen(rotatedf(rotation, narrow(spin)));
}

TEST(a_body_reports_what_it_was_made_with)
{
    rig scene = open_rig(ON_EARTH);
    body_id id = put_body(&scene, (body_desc){.shape = sphere_shape(&scene, 2),
                                              .state = {{{1, 2, 3}, {0, 0, 5, 0}}, {4, 0, 0}, {0, 1, 0}},
                                              .mass = 10,
                                              .density = 3,
                                              .surface = &(body_surface){0.25, 0.5},
                                              .filter = {3, 4, 5},
                                              .tag = UINT64_MAX});
    body_info info = body_of(&scene, id);

    assert_near(info.mass, 10, 1e-5);
    assert_near(info.state.at.rotation.z, 1, 1e-6);
    assert_vector_near(info.center, ((vec3){1, 2, 3}), 1e-9);
    assert_vector_near(info.angular_momentum, ((vec3){0, 16, 0}), 1e-4);
    assert_near(info.kinetic_energy, 80 + 8, 1e-4);
    assert_true(info.surface.friction == 0.25 && info.surface.restitution == 0.5);
    assert_true(info.filter.layer == 3 && info.filter.ignored_layers == 4 && info.filter.group == 5);
    assert_true(info.tag == UINT64_MAX && info.kind == BODY_DYNAMIC && info.is_awake);
    assert_near(body_of(&scene, put_block(&scene, NO_ROTATION)).mass, 12, 1e-5);
    assert_near(body_of(&scene, put_ground(&scene, (vec3){0})).mass, 0, 0);
    assert_int_equal(simulation_get_info(scene.sim).body_count, 3);
    close_rig(&scene);
}

TEST(a_thrown_body_follows_a_parabola_with_any_step)
{
    static const simulation_desc descs[] = {
        {.step = 0}, {.step = 0.005, .substeps = 1}, {.step = 0.04, .substeps = 8}};

    for (size_t i = 0; i < COUNT_OF(descs); i++) {
        simulation_desc desc = descs[i];

        desc.gravity = (vec3){1, -10, 0};

        rig scene = open_rig(desc);
        body_id sphere = put_ball(&scene, (vec3){0}, (vec3){0, 10, 3});

        run_seconds(&scene, 2);
        assert_vector_near(body_of(&scene, sphere).state.velocity, ((vec3){2, -10, 3}), 0.001);
        assert_vector_near(body_of(&scene, sphere).center, ((vec3){2, 0, 6}), 0.06);
        close_rig(&scene);
    }
}

TEST(a_slow_drift_is_not_lost_far_from_the_origin)
{
    rig scene = open_rig((simulation_desc){.never_sleeps = true});
    vec3 start = {1e9, -1e9, 1e9}, velocity = {0.01, 0.02, -0.03};
    body_id sphere = put_ball(&scene, start, velocity);

    run_seconds(&scene, 10);
    assert_vector_near(body_of(&scene, sphere).center, plus(start, scaled(velocity, 10)), 0.001);
    close_rig(&scene);
}

TEST(an_impulse_at_a_point_changes_both_momenta_at_once)
{
    rig scene = open_rig(IN_SPACE);
    random_stream stream = {1};

    for (int i = 0; i < 50; i++) {
        quaternion rotation = random_attitude(&stream);
        vec3 arm = random_offset(&stream, 1), impulse = random_offset(&stream, 10),
             at = plus(block_place, arm);
        body_id block = put_block(&scene, rotation);

        assert_ok(body_add_impulse(scene.sim, block, impulse, &at, NULL));

        body_info info = body_of(&scene, block);

        assert_vector_near(info.state.velocity, scaled(impulse, 1 / 12.0), 1e-5);
        assert_vector_near(info.angular_momentum, cross(arm, impulse), 1e-4);
        assert_vector_near(info.state.spin, spin_of_block(rotation, cross(arm, impulse)), 1e-4);
    }

    close_rig(&scene);
}

TEST(forces_and_torques_add_up_and_last_one_step)
{
    random_stream stream = {2};

    for (int i = 0; i < 20; i++) {
        rig scene = open_rig(IN_SPACE);
        body_id block = put_block(&scene, random_attitude(&stream));
        vec3 arm = random_offset(&stream, 1), at = plus(block_place, arm);
        vec3 force = random_offset(&stream, 100), torque = random_offset(&stream, 100);

        assert_ok(body_add_force(scene.sim, block, force, &at, NULL));
        assert_ok(body_add_force(scene.sim, block, force, NULL, NULL));
        assert_ok(body_add_torque(scene.sim, block, torque, NULL));
        assert_near(body_of(&scene, block).kinetic_energy, 0, 0);

        for (int step = 0; step < 3; step++) {
            run_steps(&scene, 1);

            body_info info = body_of(&scene, block);

            assert_vector_near(info.state.velocity, scaled(force, 2 * STEP / 12), 1e-5);
            assert_vector_near(info.angular_momentum, scaled(plus(torque, cross(arm, force)), STEP), 0.01);
        }

        close_rig(&scene);
    }
}

TEST(a_body_turns_about_its_centre_of_mass_and_not_its_origin)
{
    rig scene = open_rig(IN_SPACE);
    shape *hammer = random_specimen(&scene, SPECIMEN_COMPOUND, &(random_stream){1});
    body_id id = put_body(&scene, (body_desc){.shape = hammer, .state.spin = {0, 3, 1}});
    vec3 center = widen(hammer->center);

    assert_that(length_of(center) > 0.1);
    run_seconds(&scene, 1);

    body_info info = body_of(&scene, id);

    assert_vector_near(info.center, center, 1e-5);
    assert_vector_near(placed_point(&info.state.at, hammer->center), center, 1e-5);
    assert_that(length_of(info.state.at.position) > 0.1);
    close_rig(&scene);
}

TEST(drag_takes_its_share_of_the_speeds)
{
    rig scene = open_rig(IN_SPACE);
    body_id sphere = put_body(&scene, (body_desc){.shape = sphere_shape(&scene, 1),
                                                  .state = {.velocity.x = 10, .spin.y = 10},
                                                  .drag = 0.05,
                                                  .spin_drag = 0.1});

    run_seconds(&scene, 1);
    assert_near(body_of(&scene, sphere).state.velocity.x, 9.5, 0.06);
    assert_near(body_of(&scene, sphere).state.spin.y, 9, 0.06);
    close_rig(&scene);
}

TEST(a_new_shape_keeps_the_origin_the_density_and_the_motion_of_each_point)
{
    rig scene = open_rig(IN_SPACE);
    body_id block = put_block(&scene, rotation_about((vec3f){1, 2, 3}));
    shape *hammer = random_specimen(&scene, SPECIMEN_COMPOUND, &(random_stream){1});
    vec3 point = plus(block_place, (vec3){1, -1, 0.5});

    assert_ok(body_add_impulse(scene.sim, block, (vec3){30, 20, 10}, &point, NULL));

    body_info before = body_of(&scene, block);

    assert_ok(body_set_shape(scene.sim, block, hammer, NULL));
    shape_release(hammer);

    body_info after = body_of(&scene, block);

    assert_ptr_equal(after.shape, hammer);
    assert_near(after.mass, 2 * after.shape->volume, 1e-6);
    assert_vector_near(after.state.at.position, block_place, 1e-6);
    assert_vector_near(after.state.spin, before.state.spin, 1e-4);
    assert_vector_near(velocity_at(&after, point), velocity_at(&before, point), 1e-4);
    close_rig(&scene);
}

TEST(nothing_moves_a_static_body_or_turns_a_kinematic_one_aside)
{
    for (body_kind kind = BODY_STATIC; kind <= BODY_KINEMATIC; kind++) {
        rig scene = open_rig(ON_EARTH);
        double pace = kind == BODY_KINEMATIC;
        body_id id = put_body(&scene, (body_desc){.kind = kind,
                                                  .shape = sphere_shape(&scene, 1),
                                                  .state = {.velocity.x = pace, .spin.y = pace}});

        put_ground(&scene, (vec3){0});
        put_ball(&scene, (vec3){3, 0.6, 0}, (vec3){-20, 0, 0});
        assert_ok(body_add_impulse(scene.sim, id, (vec3){0, 50, 0}, NULL, NULL));
        assert_ok(body_add_force(scene.sim, id, (vec3){0, 0, 50}, NULL, NULL));
        assert_ok(body_add_torque(scene.sim, id, (vec3){50, 0, 0}, NULL));
        run_seconds(&scene, 2);
        assert_vector_near(body_of(&scene, id).center, ((vec3){2 * pace, 0, 0}), 1e-5);
        assert_near(body_of(&scene, id).state.at.rotation.y, sin(pace), 1e-3);
        close_rig(&scene);
    }
}

TEST(a_kinematic_platform_carries_its_load_however_slowly)
{
    static const vec3 velocities[] = {{0, 1, 0}, {0.2, -0.1, 0}, {0.01, 0, 0}};

    for (size_t i = 0; i < COUNT_OF(velocities); i++) {
        rig scene = open_rig(ON_EARTH);
        body_id crate = put_crate(&scene, (vec3){0, 1, 0});

        put_body(&scene, (body_desc){.kind = BODY_KINEMATIC,
                                     .shape = cuboid_shape(&scene, (vec3){2, 0.5, 2}),
                                     .state.velocity = velocities[i]});
        run_seconds(&scene, 10);
        assert_vector_near(body_of(&scene, crate).center, plus((vec3){0, 1, 0}, scaled(velocities[i], 10)),
                           0.02);
        close_rig(&scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_reports_what_it_was_made_with),
        cmocka_unit_test(a_thrown_body_follows_a_parabola_with_any_step),
        cmocka_unit_test(a_slow_drift_is_not_lost_far_from_the_origin),
        cmocka_unit_test(an_impulse_at_a_point_changes_both_momenta_at_once),
        cmocka_unit_test(forces_and_torques_add_up_and_last_one_step),
        cmocka_unit_test(a_body_turns_about_its_centre_of_mass_and_not_its_origin),
        cmocka_unit_test(drag_takes_its_share_of_the_speeds),
        cmocka_unit_test(a_new_shape_keeps_the_origin_the_density_and_the_motion_of_each_point),
        cmocka_unit_test(nothing_moves_a_static_body_or_turns_a_kinematic_one_aside),
        cmocka_unit_test(a_kinematic_platform_carries_its_load_however_slowly),
    };

    return RUN_TESTS(tests);
}
