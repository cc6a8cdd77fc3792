/* Filters, and the events of contacts. */

#include "physics/support/scenes.h"

typedef struct filter_case {
    collision_filter a, b;
    bool meet;
} filter_case;

static const filter_case filter_cases[] = {
    {{0}, {0}, true},
    {{.layer = 3}, {.layer = 31}, true},
    {{.layer = 3, .ignored_layers = 1U << 31}, {.layer = 31}, false},
    {{.layer = 3}, {.layer = 31, .ignored_layers = 1U << 3}, false},
    {{.layer = 3, .ignored_layers = ~(1U << 5)}, {.layer = 5, .ignored_layers = 1U << 5}, true},
    {{.group = 7}, {.group = 7}, false},
    {{.group = 7}, {.group = 8}, true},
};

TEST(filters_decide_which_bodies_meet_at_any_speed)
{
    for (size_t i = 0; i < 2 * COUNT_OF(filter_cases); i++) {
        const filter_case *pair = &filter_cases[i / 2];
        rig scene = open_rig(IN_SPACE);
        double speed = i % 2 ? 1000 : 5;
        body_id thrown = put_body(&scene, (body_desc){.shape = sphere_shape(&scene, 0.5),
                                                      .state = {.at.position.x = -2, .velocity.x = speed},
                                                      .filter = pair->a});

        put_body(&scene,
                 (body_desc){.kind = BODY_STATIC, .shape = sphere_shape(&scene, 0.5), .filter = pair->b});
        run_seconds(&scene, 1);
        assert_int_equal(body_of(&scene, thrown).center.x < 0, pair->meet);
        close_rig(&scene);
    }
}

TEST(a_filter_decides_which_bodies_a_query_meets)
{
    for (size_t i = 0; i < COUNT_OF(filter_cases); i++) {
        const filter_case *pair = &filter_cases[i];
        rig scene = open_rig(IN_SPACE);
        shape *sphere = sphere_shape(&scene, 0.5);
        placement from = {{-2, 0, 0}, NO_ROTATION}, inside = {{0.5, 0, 0}, NO_ROTATION};
        vec3 path = {4, 0, 0};
        body_hit hit;

        put_body(&scene, (body_desc){.shape = sphere, .filter = pair->b});
        assert_int_equal(simulation_cast_ray(scene.sim, from.position, path, &pair->a, &hit, NULL),
                         pair->meet);
        assert_int_equal(simulation_cast_shape(scene.sim, sphere, &from, path, &pair->a, &hit, NULL),
                         pair->meet);
        assert_int_equal(simulation_overlap(scene.sim, sphere, &inside, &pair->a, NULL, 0, NULL), pair->meet);
        close_rig(&scene);
    }
}

TEST(bodies_that_already_overlap_meet_once_their_filter_allows_it)
{
    rig scene = open_rig(IN_SPACE);
    body_id ground = put_ground(&scene, (vec3){0}), crate = put_crate(&scene, (vec3){0, 0.45, 0});

    assert_ok(body_set_filter(scene.sim, ground, (collision_filter){.ignored_layers = 1}, NULL));
    run_seconds(&scene, 2);
    assert_near(body_of(&scene, crate).center.y, 0.45, 0);
    assert_ok(body_set_filter(scene.sim, ground, (collision_filter){0}, NULL));
    run_seconds(&scene, 1);
    assert_that(body_of(&scene, crate).center.y > 0.49);
    close_rig(&scene);
}

TEST(a_collision_reports_its_point_its_normal_its_speed_and_the_momentum_that_passed)
{
    random_stream stream = {1};

    for (int i = 0; i < 30; i++) {
        rig scene = open_rig(IN_SPACE);
        vec3 line = unit(random_offset(&stream, 1)), at = random_offset(&stream, 1000);
        double speed = random_between(&stream, 2, 10), impulse = 0;
        body_id thrown = put_ball(&scene, minus(at, scaled(line, 2)), scaled(line, speed));
        body_id struck = put_body(&scene, (body_desc){.shape = sphere_shape(&scene, 0.5),
                                                      .state.at.position = at,
                                                      .mass = 3,
                                                      .surface = &(body_surface){0, i % 3 / 2.0}});

        for (int step = 0; step < STEPS_A_SECOND; step++) {
            contact_event event;

            run_steps(&scene, 1);

            if (!find_contact(&scene, thrown, struck, &event))
                continue;

            if (impulse == 0) {
                assert_true(event.is_new);
                assert_near(event.approach_speed, speed, 0.001);
                assert_vector_near(event.normal, line, 0.001);
                assert_vector_near(event.point, minus(at, scaled(line, 0.5)), 0.01 + speed * STEP);
            }

            impulse += event.impulse;
        }

        assert_that(impulse > 0);
        assert_near(impulse, 3 * length_of(body_of(&scene, struck).state.velocity), 0.01 * impulse);
        close_rig(&scene);
    }
}

TEST(a_resting_contact_reports_the_weight_at_the_centre_of_pressure)
{
    rig scene = open_rig(RESTLESS_ON_EARTH);
    body_id ground = put_ground(&scene, (vec3){0}), lower = put_crate(&scene, (vec3){3, 0.5, 4});
    contact_event event = {0};

    put_crate(&scene, (vec3){3.3, 1.5, 4});
    run_seconds(&scene, 2);
    assert_int_equal(count_contacts(&scene), 2);
    assert_true(find_contact(&scene, ground, lower, &event));
    assert_false(event.is_new);
    assert_near(event.impulse, 2 * GRAVITY * STEP, 0.02 * GRAVITY * STEP);
    assert_near(event.approach_speed, 0, 0.01);
    assert_vector_near(event.normal, ((vec3){0, 1, 0}), 0.001);
    assert_vector_near(event.point, ((vec3){3.15, 0, 4}), 0.02);
    close_rig(&scene);
}

TEST(bodies_that_are_near_but_do_not_push_report_nothing)
{
    rig scene = open_rig(IN_SPACE);

    put_ground(&scene, (vec3){0});
    put_ball(&scene, (vec3){0, 0.51, 0}, (vec3){5, 0, 0});

    for (int step = 0; step < 20; step++) {
        run_steps(&scene, 1);
        assert_int_equal(count_contacts(&scene), 0);
    }

    assert_int_equal(simulation_get_info(scene.sim).pair_count, 1);
    close_rig(&scene);
}

TEST(bodies_may_come_and_go_while_the_events_are_read)
{
    rig scene = open_rig(RESTLESS_ON_EARTH);
    body_id ground = put_ground(&scene, (vec3){0});
    contact_event event;
    uint32_t seen = 0;

    for (int i = 0; i < 20; i++)
        put_crate(&scene, (vec3){3 * i, 0.5, 0});

    run_steps(&scene, 10);

    for (uint32_t cursor = 0; simulation_next_contact(scene.sim, &cursor, &event); seen++) {
        body_id crate = event.a == ground ? event.b : event.a;
        vec3 at = body_of(&scene, crate).center;

        body_destroy(scene.sim, crate);

        for (int i = 1; i <= 10; i++)
            put_ball(&scene, plus(at, (vec3){0, 0, 2 * i}), (vec3){0});
    }

    assert_int_equal(seen, 20);
    assert_int_equal(count_contacts(&scene), 0);
    run_steps(&scene, 10);
    assert_int_equal(count_contacts(&scene), 200);
    close_rig(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(filters_decide_which_bodies_meet_at_any_speed),
        cmocka_unit_test(a_filter_decides_which_bodies_a_query_meets),
        cmocka_unit_test(bodies_that_already_overlap_meet_once_their_filter_allows_it),
        cmocka_unit_test(a_collision_reports_its_point_its_normal_its_speed_and_the_momentum_that_passed),
        cmocka_unit_test(a_resting_contact_reports_the_weight_at_the_centre_of_pressure),
        cmocka_unit_test(bodies_that_are_near_but_do_not_push_report_nothing),
        cmocka_unit_test(bodies_may_come_and_go_while_the_events_are_read),
    };

    return RUN_TESTS(tests);
}
