/* Tethers under gravity, and the spring for dragging. */

#include "physics/support/scenes.h"

static body_id put_hook(const rig *scene)
{
    return put_body(scene, (body_desc){.kind = BODY_STATIC, .shape = sphere_shape(scene, 0.1)});
}

static joint_id put_spring(const rig *scene, spring_desc desc, vec3 target)
{
    joint_id spring = spring_create(scene->sim, &desc, NULL);

    assert_ok(spring_set_target(scene->sim, spring, target, NULL));
    return spring;
}

TEST(a_tether_bears_the_weight_that_hangs_from_it)
{
    rig scene = open_rig(RESTLESS_ON_EARTH);
    body_id hook = put_hook(&scene), crate = put_crate(&scene, (vec3){0, -3, 0});
    joint_id tether = put_tether(&scene, (tether_desc){.a = hook, .b = crate, .on_b.y = -2.5});

    run_seconds(&scene, 2);

    joint_info info = joint_of(&scene, tether);

    assert_near(info.length, 2.5, 1e-6);
    assert_near(info.force, GRAVITY, 0.01 * GRAVITY);
    assert_vector_near(info.ends[0], (vec3){0}, 1e-6);
    assert_vector_near(info.ends[1], ((vec3){0, -2.5, 0}), 0.005);
    close_rig(&scene);
}

TEST(a_pendulum_keeps_its_period_and_its_swing)
{
    rig scene = open_rig(RESTLESS_ON_EARTH);
    double length = 4, angle = 0.2;
    double period = RADIANS_PER_TURN * sqrt(length / GRAVITY) * (1 + angle * angle / 16);
    vec3 start = {length * sin(angle), -length * cos(angle), 0};
    body_id hook = put_hook(&scene), bob = put_ball(&scene, start, (vec3){0});

    put_tether(&scene, (tether_desc){.a = hook, .b = bob, .on_b = start});
    run_seconds(&scene, 2.25 * period);
    assert_near(body_of(&scene, bob).center.x, 0, 0.03);
    run_seconds(&scene, 0.75 * period);
    assert_vector_near(body_of(&scene, bob).center, start, 0.01);
    close_rig(&scene);
}

TEST(a_tether_never_pushes)
{
    rig scene = open_rig(IN_SPACE);
    body_id hook = put_hook(&scene), sphere = put_ball(&scene, (vec3){5, 0, 0}, (vec3){-1, 0, 0});
    joint_id tether = put_tether(&scene, (tether_desc){.a = hook, .b = sphere, .on_b.x = 5});

    run_seconds(&scene, 2);
    assert_near(body_of(&scene, sphere).center.x, 3, 1e-4);
    assert_near(joint_of(&scene, tether).force, 0, 0);
    close_rig(&scene);
}

TEST(a_tether_that_starts_too_short_draws_its_bodies_in)
{
    rig scene = open_rig(RESTLESS_ON_EARTH);
    body_id hook = put_hook(&scene), sphere = put_ball(&scene, (vec3){0, -5, 0}, (vec3){0});

    put_tether(&scene, (tether_desc){.a = hook, .b = sphere, .on_b.y = -5, .length = 3});
    run_seconds(&scene, 4);
    assert_near(body_of(&scene, sphere).center.y, -3, 0.03);
    close_rig(&scene);
}

TEST(a_spring_brings_any_mass_to_its_target_without_overshooting)
{
    static const double masses[] = {0.01, 1, 1e5}, distances[] = {0.2, 2, 20};

    for (size_t i = 0; i < COUNT_OF(masses) * COUNT_OF(distances); i++) {
        rig scene = open_rig(IN_SPACE);
        double mass = masses[i % COUNT_OF(masses)], distance = distances[i / COUNT_OF(masses)];
        body_id sphere = put_body(&scene, (body_desc){.shape = sphere_shape(&scene, 0.5), .mass = mass});
        joint_id spring = put_spring(&scene, (spring_desc){.body = sphere}, (vec3){distance, 0, 0});

        for (int step = 0; step < 2 * STEPS_A_SECOND; step++) {
            run_steps(&scene, 1);
            assert_near(greater(body_of(&scene, sphere).center.x, distance), distance, 0.01 * distance);
        }

        assert_near(body_of(&scene, sphere).center.x, distance, 0.01 * distance);
        assert_near(joint_of(&scene, spring).ends[1].x, distance, 0);
        close_rig(&scene);
    }
}

TEST(a_spring_pulls_no_harder_than_it_may)
{
    rig scene = open_rig(IN_SPACE);
    body_id sphere = put_ball(&scene, (vec3){0}, (vec3){0});
    joint_id spring =
        put_spring(&scene, (spring_desc){.body = sphere, .most_acceleration = 2}, (vec3){60, 80, 0});

    run_seconds(&scene, 1);
    assert_vector_near(body_of(&scene, sphere).state.velocity, ((vec3){1.2, 1.6, 0}), 0.02);
    assert_near(joint_of(&scene, spring).force, 2, 0.02);
    close_rig(&scene);
}

TEST(a_crate_that_is_lifted_by_a_corner_comes_to_hang_beneath_it)
{
    rig scene = open_rig(ON_EARTH);
    body_id crate = put_body(&scene, (body_desc){.shape = cuboid_shape(&scene, (vec3){0.5, 0.5, 0.5}),
                                                 .state.at.position.y = 0.5,
                                                 .drag = 1,
                                                 .spin_drag = 1});
    vec3 target = {1, 4, 0};

    put_ground(&scene, (vec3){0});

    joint_id spring = put_spring(&scene, (spring_desc){.body = crate, .at = {0.5, 1, 0.5}}, target);

    run_seconds(&scene, 10);
    assert_vector_near(joint_of(&scene, spring).ends[0], target, 0.05);
    assert_vector_near(body_of(&scene, crate).center, minus(target, (vec3){0, sqrt(0.75), 0}), 0.1);
    close_rig(&scene);
}

TEST(a_spring_cannot_drag_a_crate_through_the_ground)
{
    rig scene = open_rig(ON_EARTH);
    body_id crate = put_crate(&scene, (vec3){0, 0.5, 0});

    put_ground(&scene, (vec3){0});
    put_spring(&scene, (spring_desc){.body = crate, .at.y = 0.5}, (vec3){0, -20, 0});
    run_seconds(&scene, 3);
    assert_near(body_of(&scene, crate).center.y, 0.5, 0.05);
    close_rig(&scene);
}

TEST(a_body_takes_its_own_joints_with_it_and_no_others)
{
    rig scene = open_rig(ON_EARTH);
    body_id hook = put_hook(&scene);
    body_id first = put_crate(&scene, (vec3){0, -2, 0}), second = put_crate(&scene, (vec3){0, -4, 0});
    joint_id upper = put_tether(&scene, (tether_desc){.a = hook, .b = first, .on_b.y = -2});
    joint_id lower = put_tether(&scene, (tether_desc){.a = first, .b = second, .on_a.y = -2, .on_b.y = -4});
    joint_id spring = put_spring(&scene, (spring_desc){.body = second, .at.y = -4}, (vec3){0, -4, 0});
    joint_info info;

    run_steps(&scene, 5);
    body_destroy(scene.sim, second);
    assert_false(joint_get_info(scene.sim, lower, &info));
    assert_false(joint_get_info(scene.sim, spring, &info));
    run_seconds(&scene, 1);
    assert_near(joint_of(&scene, upper).ends[1].y, -2, 0.02);
    close_rig(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tether_bears_the_weight_that_hangs_from_it),
        cmocka_unit_test(a_pendulum_keeps_its_period_and_its_swing),
        cmocka_unit_test(a_tether_never_pushes),
        cmocka_unit_test(a_tether_that_starts_too_short_draws_its_bodies_in),
        cmocka_unit_test(a_spring_brings_any_mass_to_its_target_without_overshooting),
        cmocka_unit_test(a_spring_pulls_no_harder_than_it_may),
        cmocka_unit_test(a_crate_that_is_lifted_by_a_corner_comes_to_hang_beneath_it),
        cmocka_unit_test(a_spring_cannot_drag_a_crate_through_the_ground),
        cmocka_unit_test(a_body_takes_its_own_joints_with_it_and_no_others),
    };

    return RUN_TESTS(tests);
}
