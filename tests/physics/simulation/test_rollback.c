/* Snapshots, and stepping one body alone: what a client needs to predict and to correct itself. */

#include "physics/support/scenes.h"

typedef struct playground {
    rig scene;
    body_id bob, sleeper;
    joint_id tether;
} playground;

/* In mid-fall, with a force pending. */
static playground open_playground(void)
{
    playground play = {.scene = open_rig(ON_EARTH)};
    body_id ground = put_ground(&play.scene, (vec3){0});

    play.sleeper = put_crate(&play.scene, (vec3){-10, 0.5, 0});
    run_seconds(&play.scene, 2);
    play.bob = put_ball(&play.scene, (vec3){-4, 6, 1}, (vec3){0});
    play.tether = put_tether(&play.scene, (tether_desc){ground, play.bob, {1, 6, 1}, {-4, 6, 1}, 0});
    put_heap(&play.scene, (vec3){0}, 30, 3, SPECIMEN_COUNT, 1);
    run_seconds(&play.scene, 1);
    assert_ok(body_add_force(play.scene.sim, play.bob, (vec3){0, 0, 100}, NULL, NULL));
    return play;
}

/* Makes, destroys and wakes bodies on the way. The digest takes in the new ids and the events. */
static uint64_t play_on(const playground *play)
{
    const rig *scene = &play->scene;
    uint64_t digest = simulation_hash(scene->sim) + simulation_get_info(scene->sim).awake_count;
    contact_event event;

    for (int step = 0; step < 90; step++) {
        for (uint32_t cursor = 0; simulation_next_contact(scene->sim, &cursor, &event);)
            digest = scramble(digest + 3 * event.a + event.b + event.is_new);

        if (step == 20)
            joint_destroy(scene->sim, play->tether);

        if (step == 30)
            body_destroy(scene->sim, play->bob);

        if (step == 40)
            digest += put_ball(scene, (vec3){-12, 0.6, 0}, (vec3){20, 0, 0});

        run_steps(scene, 1);
        digest = scramble(digest + simulation_hash(scene->sim));
    }

    return digest;
}

TEST(a_restored_simulation_goes_on_bit_for_bit_as_often_as_it_is_restored)
{
    playground play = open_playground(), never_saved = open_playground();
    simulation_snapshot *snapshot = simulation_save(play.scene.sim, NULL);
    uint64_t expected = play_on(&never_saved);

    for (int round = 0; round < 3; round++) {
        assert_int_equal(play_on(&play), expected);
        assert_ok(simulation_restore(play.scene.sim, snapshot, NULL));
        assert_false(body_of(&play.scene, play.sleeper).is_awake);
        assert_near(joint_of(&play.scene, play.tether).length, 5, 1e-6);
    }

    simulation_snapshot_destroy(snapshot);
    close_rig(&play.scene);
    close_rig(&never_saved.scene);
}

TEST(a_snapshot_outlives_its_simulation_and_replaces_all_of_another)
{
    for (uint32_t other_count = 0; other_count <= 100; other_count += 100) {
        playground play = open_playground();
        simulation_snapshot *snapshot = simulation_save(play.scene.sim, NULL);
        uint64_t expected = play_on(&play);

        simulation_destroy(play.scene.sim);
        play.scene.sim = simulation_create(play.scene.context, &(simulation_desc){.step = 0.01}, NULL);
        put_heap(&play.scene, (vec3){0}, other_count, 5, SPECIMEN_COUNT, 2);
        run_steps(&play.scene, 2);
        assert_ok(simulation_restore(play.scene.sim, snapshot, NULL));
        simulation_snapshot_destroy(snapshot);
        assert_int_equal(play_on(&play), expected);
        close_rig(&play.scene);
    }
}

TEST(queries_see_a_restored_simulation_at_once)
{
    rig scene = open_rig(IN_SPACE);
    body_id old = put_ball(&scene, (vec3){0}, (vec3){0, 50, 0});
    simulation_snapshot *snapshot = simulation_save(scene.sim, NULL);
    body_hit hit;

    run_seconds(&scene, 1);
    put_crate(&scene, (vec3){-3, 0, 0});
    assert_ok(simulation_restore(scene.sim, snapshot, NULL));
    assert_true(simulation_cast_ray(scene.sim, (vec3){-5, 0, 0}, (vec3){10, 0, 0}, NULL, &hit, NULL));
    assert_int_equal(hit.body, old);
    simulation_snapshot_destroy(snapshot);
    close_rig(&scene);
}

static void step_alone_for(const rig *scene, body_id id, uint32_t steps)
{
    for (uint32_t i = 0; i < steps; i++)
        assert_ok(simulation_step_alone(scene->sim, id, NULL));
}

TEST(a_body_stepped_alone_among_static_ones_goes_as_in_whole_steps)
{
    for (specimen kind = 0; kind < SPECIMEN_COUNT; kind++) {
        rig scene = open_rig(RESTLESS_ON_EARTH);
        body_id ground = put_ground(&scene, (vec3){0});
        body_id id = put_body(&scene, (body_desc){.shape = random_specimen(&scene, kind, &(random_stream){1}),
                                                  .state = {.at.position.y = 1.5, .velocity.x = 4}});

        put_tether(&scene, (tether_desc){ground, id, {0, 1, 0}, {0, 1.5, 0}, 2.5});

        simulation_snapshot *snapshot = simulation_save(scene.sim, NULL);

        run_steps(&scene, 60);

        vec3 expected = body_of(&scene, id).center;

        assert_ok(simulation_restore(scene.sim, snapshot, NULL));
        step_alone_for(&scene, id, 60);
        assert_vector_near(body_of(&scene, id).center, expected, 0.02);
        simulation_snapshot_destroy(snapshot);
        close_rig(&scene);
    }
}

TEST(the_others_stay_as_they_are_when_one_is_stepped_alone)
{
    playground play = open_playground();
    const rig *scene = &play.scene;
    body_state thrown = {.at = {{1.6, 4, 1.2}, NO_ROTATION}, .velocity.y = -10};

    assert_ok(body_set_state(scene->sim, play.bob, &thrown, NULL));

    uint64_t before = simulation_hash(scene->sim);

    step_alone_for(scene, play.bob, 30);
    assert_int_not_equal(simulation_hash(scene->sim), before);
    assert_ok(body_set_state(scene->sim, play.bob, &thrown, NULL));
    assert_int_equal(simulation_hash(scene->sim), before);
    run_steps(scene, 10);
    close_rig(&play.scene);
}

TEST(another_body_pushes_back_with_its_own_mass_and_speed)
{
    rig scene = open_rig(IN_SPACE);
    body_id own = put_ball(&scene, (vec3){-1, 0, 0}, (vec3){6, 0, 0});

    put_body(&scene, (body_desc){.shape = sphere_shape(&scene, 0.5), .state.velocity.x = -1, .mass = 3});
    step_alone_for(&scene, own, 1);
    assert_near(body_of(&scene, own).state.velocity.x, (6 - 3) / 4.0, 0.1);
    close_rig(&scene);
}

TEST(a_bolt_stepped_alone_does_not_tunnel)
{
    rig scene = open_rig(IN_SPACE);
    body_id bolt = put_ball(&scene, (vec3){0, 40, 0}, (vec3){0, -1000, 0});

    put_ground(&scene, (vec3){0});
    step_alone_for(&scene, bolt, 6);
    assert_that(body_of(&scene, bolt).center.y > 0);
    close_rig(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restored_simulation_goes_on_bit_for_bit_as_often_as_it_is_restored),
        cmocka_unit_test(a_snapshot_outlives_its_simulation_and_replaces_all_of_another),
        cmocka_unit_test(queries_see_a_restored_simulation_at_once),
        cmocka_unit_test(a_body_stepped_alone_among_static_ones_goes_as_in_whole_steps),
        cmocka_unit_test(the_others_stay_as_they_are_when_one_is_stepped_alone),
        cmocka_unit_test(another_body_pushes_back_with_its_own_mass_and_speed),
        cmocka_unit_test(a_bolt_stepped_alone_does_not_tunnel),
    };

    return RUN_TESTS(tests);
}
