/* Stacks stand, piles come to rest, and what rests sleeps until it is disturbed. */

#include "physics/support/scenes.h"

enum {
    STACK_HEIGHT = 10
};

static void assert_stack_stands(simulation_desc desc, vec3 foot, double offset)
{
    rig scene = open_rig(desc);
    random_stream stream = {3};
    body_id crates[STACK_HEIGHT];
    vec3 starts[STACK_HEIGHT];

    put_ground(&scene, foot);

    for (int i = 0; i < STACK_HEIGHT; i++) {
        vec3 aside = random_offset(&stream, offset);

        starts[i] = plus(foot, (vec3){aside.x, i + 0.5, aside.z});
        crates[i] = put_crate(&scene, starts[i]);
    }

    for (int second = 0; second < 60; second++) {
        run_seconds(&scene, 1);

        for (int i = 0; i < STACK_HEIGHT; i++) {
            vec3 moved = minus(body_of(&scene, crates[i]).center, starts[i]);

            if (!(length_of(moved) < 0.05))
                fail_with("after %d s crate %d has moved by %.4f, %.4f, %.4f", second + 1, i, moved.x,
                          moved.y, moved.z);
        }
    }

    assert_near(totals_of(&scene).mean_speed, 0, 0.001);
    assert_int_equal(simulation_get_info(scene.sim).awake_count, desc.never_sleeps ? STACK_HEIGHT : 0);
    close_rig(&scene);
}

TEST(a_stack_of_ten_boxes_stands_for_a_minute)
{
    assert_stack_stands(RESTLESS_ON_EARTH, (vec3){0}, 0);
    assert_stack_stands(ON_EARTH, (vec3){0}, 0);
}

TEST(an_untidy_stack_stands_too)
{
    assert_stack_stands(RESTLESS_ON_EARTH, (vec3){0}, 0.08);
    assert_stack_stands(ON_EARTH, (vec3){0}, 0.08);
}

TEST(a_stack_stands_far_from_the_origin)
{
    assert_stack_stands(RESTLESS_ON_EARTH, (vec3){1e5, -2e5, 3e5}, 0.05);
    assert_stack_stands(RESTLESS_ON_EARTH, (vec3){-1e9, 2e9, 3e9}, 0.05);
}

TEST(a_light_crate_bears_one_fifty_times_as_heavy)
{
    rig scene = open_rig(RESTLESS_ON_EARTH);
    body_id heavy = put_body(&scene, (body_desc){.shape = cuboid_shape(&scene, (vec3){0.5, 0.5, 0.5}),
                                                 .state.at.position.y = 1.5,
                                                 .mass = 50});

    put_ground(&scene, (vec3){0});
    put_crate(&scene, (vec3){0, 0.5, 0});
    run_seconds(&scene, 10);
    assert_vector_near(body_of(&scene, heavy).center, ((vec3){0, 1.5, 0}), 0.05);
    assert_near(totals_of(&scene).mean_speed, 0, 0.01);
    close_rig(&scene);
}

static void assert_shards_settle(simulation_desc desc, vec3 half_size, bool on_mesh, uint64_t seed)
{
    rig scene = open_rig(desc);
    random_stream stream = {seed};
    body_desc ground = {.kind = BODY_STATIC, .state.at.position.y = -1};
    double spacing = 2.2 * half_size.x;

    ground.shape = (on_mesh ? cuboid_mesh_shape : cuboid_shape)(&scene, (vec3){30, 1, 30});
    put_body(&scene, ground);

    for (int layer = 1; layer <= 6; layer++)
        for (int row = 0; row < 3; row++)
            for (int column = 0; column < 3; column++)
                put_body(&scene,
                         (body_desc){.shape = shard_shape(&scene, half_size, &stream),
                                     .state.at.position = scaled((vec3){column, layer, row}, spacing)});

    run_seconds(&scene, 10);
    assert_near(totals_of(&scene).mean_speed, 0, 0.01);
    assert_int_equal(simulation_get_info(scene.sim).awake_count, desc.never_sleeps ? 6 * 9 : 0);

    for (body_id id = 0; (id = simulation_next_body(scene.sim, id));)
        assert_that(body_of(&scene, id).kind == BODY_STATIC || body_of(&scene, id).center.y > 0);

    close_rig(&scene);
}

TEST(a_pile_of_shards_comes_to_rest)
{
    for (uint64_t seed = 0; seed < 2; seed++) {
        assert_shards_settle(RESTLESS_ON_EARTH, (vec3){0.5, 0.5, 0.5}, seed % 2, seed);
        assert_shards_settle(ON_EARTH, (vec3){0.5, 0.5, 0.5}, seed % 2, 2 + seed);
    }
}

TEST(a_pile_of_flat_or_small_shards_comes_to_rest)
{
    assert_shards_settle(RESTLESS_ON_EARTH, (vec3){0.5, 0.04, 0.3}, false, 4);
    assert_shards_settle(RESTLESS_ON_EARTH, (vec3){0.05, 0.03, 0.04}, false, 5);
}

TEST(bodies_that_start_inside_each_other_part_gently)
{
    rig scene = open_rig(IN_SPACE);
    body_id first = put_crate(&scene, (vec3){0}), second = put_crate(&scene, (vec3){0.3, 0, 0});

    run_seconds(&scene, 2);
    assert_that(body_of(&scene, second).center.x - body_of(&scene, first).center.x > 0.98);
    assert_near(totals_of(&scene).mean_speed, 0, 1);
    close_rig(&scene);
}

/* Two crates on each other, and one far off on a ground of its own, all asleep. */
typedef struct dormitory {
    rig scene;
    body_id ground, lower, upper, apart;
} dormitory;

static dormitory open_dormitory(void)
{
    dormitory room = {.scene = open_rig(ON_EARTH)};

    room.ground = put_ground(&room.scene, (vec3){0});
    room.lower = put_crate(&room.scene, (vec3){0, 0.5, 0});
    room.upper = put_crate(&room.scene, (vec3){0, 1.5, 0});
    room.apart = put_crate(&room.scene, (vec3){500, 0.5, 0});
    put_ground(&room.scene, (vec3){500, 0, 0});
    run_seconds(&room.scene, 3);
    assert_int_equal(simulation_get_info(room.scene.sim).awake_count, 0);
    return room;
}

static void assert_upper_moves(dormitory *room, double seconds, double least_distance)
{
    run_seconds(&room->scene, seconds);
    assert_that(length_of(minus(body_of(&room->scene, room->upper).center, (vec3){0, 1.5, 0})) >
                least_distance);
    assert_false(body_of(&room->scene, room->apart).is_awake);
    close_rig(&room->scene);
}

TEST(sleepers_do_not_move_and_are_not_solved)
{
    dormitory room = open_dormitory();
    uint64_t hash = simulation_hash(room.scene.sim);

    run_seconds(&room.scene, 1);
    assert_int_equal(simulation_hash(room.scene.sim), hash);
    assert_int_equal(simulation_get_info(room.scene.sim).manifold_count, 0);
    close_rig(&room.scene);
}

TEST(a_touch_wakes_a_whole_island_and_no_other)
{
    dormitory room = open_dormitory();
    body_id sphere = put_ball(&room.scene, (vec3){0, 3, 0}, (vec3){0, -3, 0});

    for (int step = 0; !find_contact(&room.scene, sphere, room.upper, NULL); step++) {
        assert_that(step < STEPS_A_SECOND);
        run_steps(&room.scene, 1);
    }

    assert_true(body_of(&room.scene, room.upper).is_awake && body_of(&room.scene, room.lower).is_awake);
    assert_false(body_of(&room.scene, room.apart).is_awake);
    close_rig(&room.scene);
}

TEST(a_sleeper_that_is_struck_gives_way_at_once)
{
    rig scene = open_rig(IN_SPACE);
    body_id sleeper = put_ball(&scene, (vec3){0}, (vec3){0});

    run_seconds(&scene, 3);
    assert_false(body_of(&scene, sleeper).is_awake);
    put_ball(&scene, (vec3){-3, 0, 0}, (vec3){10, 0, 0});
    run_seconds(&scene, 1);
    assert_near(body_of(&scene, sleeper).state.velocity.x, 5, 0.1);
    assert_near(totals_of(&scene).momentum.x, 10, 0.001);
    close_rig(&scene);
}

TEST(a_sleeper_falls_when_what_lies_beneath_is_destroyed)
{
    for (int is_ground = 0; is_ground < 2; is_ground++) {
        dormitory room = open_dormitory();

        body_destroy(room.scene.sim, is_ground ? room.ground : room.lower);
        assert_upper_moves(&room, 0.6, 0.9);
    }
}

TEST(a_sleeper_falls_when_what_lies_beneath_is_moved)
{
    for (int is_ground = 0; is_ground < 2; is_ground++) {
        dormitory room = open_dormitory();
        body_state away = {.at.position = {0, -50, 0}};

        assert_ok(body_set_state(room.scene.sim, is_ground ? room.ground : room.lower, &away, NULL));
        assert_upper_moves(&room, 0.6, 0.9);
    }
}

TEST(a_sleeper_falls_when_what_lies_beneath_shrinks)
{
    dormitory room = open_dormitory();
    shape *thin = cuboid_shape(&room.scene, (vec3){100, 0.2, 100});

    assert_ok(body_set_shape(room.scene.sim, room.ground, thin, NULL));
    shape_release(thin);
    assert_upper_moves(&room, 1, 0.75);
}

TEST(a_sleeper_falls_when_what_lies_beneath_comes_to_ignore_it)
{
    dormitory room = open_dormitory();

    assert_ok(body_set_filter(room.scene.sim, room.ground, (collision_filter){.ignored_layers = 1}, NULL));
    assert_upper_moves(&room, 0.6, 0.9);
}

TEST(an_impulse_or_a_force_wakes_a_sleeper)
{
    dormitory struck = open_dormitory(), pushed = open_dormitory();

    assert_ok(body_add_impulse(struck.scene.sim, struck.upper, (vec3){0, 5, 0}, NULL, NULL));
    assert_upper_moves(&struck, 0.5, 1);
    assert_ok(body_add_force(pushed.scene.sim, pushed.upper, (vec3){0, 5 / STEP, 0}, NULL, NULL));
    assert_upper_moves(&pushed, 0.5, 1);
}

TEST(a_kinematic_body_wakes_what_it_runs_into)
{
    dormitory room = open_dormitory();

    put_body(&room.scene, (body_desc){.kind = BODY_KINEMATIC,
                                      .shape = sphere_shape(&room.scene, 0.3),
                                      .state = {.at.position = {-2, 1.5, 0}, .velocity.x = 2}});
    assert_upper_moves(&room, 1.5, 1);
}

TEST(a_tether_wakes_the_sleeper_that_it_pulls)
{
    dormitory room = open_dormitory();
    vec3 hook = {0, 5, 0};
    body_id crane = put_body(&room.scene, (body_desc){.kind = BODY_KINEMATIC,
                                                      .shape = sphere_shape(&room.scene, 0.3),
                                                      .state.at.position = hook});

    put_tether(&room.scene, (tether_desc){crane, room.upper, hook, {0, 2, 0}, 4});
    run_seconds(&room.scene, 3);
    assert_false(body_of(&room.scene, room.upper).is_awake);
    assert_ok(
        body_set_state(room.scene.sim, crane, &(body_state){.at.position = hook, .velocity.y = 0.5}, NULL));
    assert_upper_moves(&room, 5, 1.4);
}

TEST(a_new_target_wakes_the_sleeper_on_a_spring)
{
    dormitory room = open_dormitory();
    joint_id spring = spring_create(room.scene.sim, &(spring_desc){.body = room.upper, .at.y = 1.5}, NULL);

    run_seconds(&room.scene, 3);
    assert_ok(spring_set_target(room.scene.sim, spring, (vec3){0, 4, 0}, NULL));
    assert_upper_moves(&room, 1, 2);
}

TEST(a_sleeper_that_hangs_falls_when_its_tether_or_its_hook_goes)
{
    for (int is_hook = 0; is_hook < 2; is_hook++) {
        rig scene = open_rig(ON_EARTH);
        body_id hook = put_ground(&scene, (vec3){0, 10, 0}), sphere = put_ball(&scene, (vec3){0}, (vec3){0});
        joint_id tether = put_tether(&scene, (tether_desc){.a = hook, .b = sphere, .on_a.y = 8});

        run_seconds(&scene, 3);
        assert_false(body_of(&scene, sphere).is_awake);

        if (is_hook)
            body_destroy(scene.sim, hook);
        else
            joint_destroy(scene.sim, tether);

        run_seconds(&scene, 1);
        assert_near(body_of(&scene, sphere).state.velocity.y, -GRAVITY, 0.01);
        close_rig(&scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stack_of_ten_boxes_stands_for_a_minute),
        cmocka_unit_test(an_untidy_stack_stands_too),
        cmocka_unit_test(a_stack_stands_far_from_the_origin),
        cmocka_unit_test(a_light_crate_bears_one_fifty_times_as_heavy),
        cmocka_unit_test(a_pile_of_shards_comes_to_rest),
        cmocka_unit_test(a_pile_of_flat_or_small_shards_comes_to_rest),
        cmocka_unit_test(bodies_that_start_inside_each_other_part_gently),
        cmocka_unit_test(sleepers_do_not_move_and_are_not_solved),
        cmocka_unit_test(a_touch_wakes_a_whole_island_and_no_other),
        cmocka_unit_test(a_sleeper_that_is_struck_gives_way_at_once),
        cmocka_unit_test(a_sleeper_falls_when_what_lies_beneath_is_destroyed),
        cmocka_unit_test(a_sleeper_falls_when_what_lies_beneath_is_moved),
        cmocka_unit_test(a_sleeper_falls_when_what_lies_beneath_shrinks),
        cmocka_unit_test(a_sleeper_falls_when_what_lies_beneath_comes_to_ignore_it),
        cmocka_unit_test(an_impulse_or_a_force_wakes_a_sleeper),
        cmocka_unit_test(a_kinematic_body_wakes_what_it_runs_into),
        cmocka_unit_test(a_tether_wakes_the_sleeper_that_it_pulls),
        cmocka_unit_test(a_new_target_wakes_the_sleeper_on_a_spring),
        cmocka_unit_test(a_sleeper_that_hangs_falls_when_its_tether_or_its_hook_goes),
    };

    return RUN_TESTS(tests);
}
