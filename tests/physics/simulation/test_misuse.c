/* A bad argument gets an error, and leaves the simulation as it was. */

#include "physics/support/scenes.h"

typedef struct victim {
    rig scene;
    body_id ground, crate, gone;
    joint_id tether, spring, cut;
    shape *sphere;
    scree_error error;
} victim;

static const double non_finite[] = {NAN, INFINITY, -INFINITY};

static victim open_victim(void)
{
    victim v = {.scene = open_rig(ON_EARTH)};

    v.sphere = sphere_shape(&v.scene, 0.5);
    v.ground = put_ground(&v.scene, (vec3){0});
    v.gone = put_crate(&v.scene, (vec3){-5, 3, 0});
    v.cut = put_tether(&v.scene, (tether_desc){.a = v.ground, .b = v.gone, .length = 9});
    body_destroy(v.scene.sim, v.gone);

    /* These take the places of the two that are gone. */
    v.crate = put_crate(&v.scene, (vec3){-5, 3, 0});
    v.tether = put_tether(&v.scene, (tether_desc){.a = v.ground, .b = v.crate, .length = 9});
    v.spring = spring_create(v.scene.sim, &(spring_desc){.body = v.crate, .at = {-5, 3.5, 0.5}}, NULL);

    put_heap(&v.scene, (vec3){0}, 8, 2, SPECIMEN_COUNT, 1);
    run_steps(&v.scene, 20);
    return v;
}

static uint64_t hash_of_future(victim *v)
{
    uint64_t id = put_ball(&v->scene, (vec3){0, 6, 0}, (vec3){0});

    run_steps(&v->scene, 30);

    uint64_t hash = id + simulation_hash(v->scene.sim);

    shape_release(v->sphere);
    close_rig(&v->scene);
    return hash;
}

static void assert_unharmed(victim *v)
{
    victim spared = open_victim();
    assert_int_equal(hash_of_future(v), hash_of_future(&spared));
}

static void check_refused(scree_error *error, bool has_failed, int line)
{
    if (!has_failed)
        test_fail_at(__FILE__, line, "the call succeeded");

    test_check_error(error, error->code == SCREE_OUT_OF_RANGE ? SCREE_OUT_OF_RANGE : SCREE_INVALID_ARGUMENT,
                     __FILE__, line);
}

/* For calls that return a status, and for those that return nothing on failure. */
#define assert_refused(error, call) check_refused(error, (call) != SCREE_OK, __LINE__)
#define assert_nothing(error, call) check_refused(error, !(call), __LINE__)

TEST(a_simulation_needs_a_context_and_sound_settings)
{
    static const simulation_desc descs[] = {
        {.gravity.y = NAN}, {.gravity.x = INFINITY}, {.gravity.x = 1e300}, {.step = NAN},
        {.step = -0.01},    {.step = INFINITY},      {.step = 1e-300},     {.substeps = UINT32_MAX},
    };
    rig scene = open_rig(IN_SPACE);
    scree_error error = {0};

    for (size_t i = 0; i < COUNT_OF(descs); i++)
        assert_nothing(&error, simulation_create(scene.context, &descs[i], &error));

    assert_nothing(&error, simulation_create(NULL, NULL, &error));
    assert_refused(&error, simulation_step(NULL, &error));
    assert_nothing(&error, simulation_save(NULL, &error));
    assert_refused(&error, simulation_restore(scene.sim, NULL, &error));
    simulation_destroy(NULL);
    simulation_snapshot_destroy(NULL);
    close_rig(&scene);
}

static void assert_state_refused(victim *v, body_state bad)
{
    body_desc desc = {.shape = v->sphere, .state = bad, .mass = 1};

    assert_nothing(&v->error, body_create(v->scene.sim, &desc, &v->error));
    assert_refused(&v->error, body_set_state(v->scene.sim, v->crate, &bad, &v->error));
}

TEST(a_state_must_be_finite_and_in_range)
{
    victim v = open_victim();

    for (size_t i = 0; i < COUNT_OF(non_finite); i++) {
        assert_state_refused(&v, (body_state){.at.position.z = non_finite[i]});
        assert_state_refused(&v, (body_state){.at.rotation.w = (float)non_finite[i]});
        assert_state_refused(&v, (body_state){.velocity.y = non_finite[i]});
        assert_state_refused(&v, (body_state){.spin.x = non_finite[i]});
    }

    assert_state_refused(&v, (body_state){.at.position.x = 2 * MOST_DISTANCE});
    assert_state_refused(&v, (body_state){.velocity.x = 2 * MOST_SPEED});
    assert_state_refused(&v, (body_state){.spin.x = 1e300});
    assert_refused(&v.error, body_set_state(v.scene.sim, v.crate, NULL, &v.error));
    assert_unharmed(&v);
}

TEST(a_body_needs_a_shape_a_mass_and_a_sound_surface)
{
    victim v = open_victim();
    const body_desc descs[] = {
        {.mass = 0},
        {.mass = -1},
        {.mass = NAN},
        {.mass = INFINITY},
        {.mass = 1e-300},
        {.mass = 1e300},
        {.density = -1},
        {.density = NAN},
        {.density = INFINITY},
        {.mass = 1, .kind = (body_kind)3},
        {.mass = 1, .drag = NAN},
        {.mass = 1, .spin_drag = -1},
        {.mass = 1, .filter.layer = 32},
        {.mass = 1, .surface = &(body_surface){NAN, 0}},
        {.mass = 1, .surface = &(body_surface){-1, 0}},
        {.mass = 1, .surface = &(body_surface){0, NAN}},
        {.mass = 1, .surface = &(body_surface){0, 1.5}},
    };

    for (size_t i = 0; i < COUNT_OF(descs); i++) {
        body_desc desc = descs[i];

        desc.shape = v.sphere;

        if (body_create(v.scene.sim, &desc, &v.error) != 0)
            fail_with("body %zu was made", i);

        check_refused(&v.error, true, __LINE__);
    }

    assert_nothing(&v.error, body_create(v.scene.sim, &(body_desc){.mass = 1}, &v.error));
    assert_nothing(&v.error, body_create(v.scene.sim, NULL, &v.error));
    assert_refused(&v.error, body_set_shape(v.scene.sim, v.crate, NULL, &v.error));
    assert_refused(&v.error,
                   body_set_filter(v.scene.sim, v.crate, (collision_filter){.layer = 32}, &v.error));
    assert_unharmed(&v);
}

TEST(what_has_no_volume_cannot_be_a_dynamic_body)
{
    static const vec3f square[] = {{0, 0, 0}, {0, 0, 1}, {1, 0, 0}, {1, 0, 1}};

    victim v = open_victim();
    scree_mesh_desc triangle = {.vertex_count = 3, .triangle_count = 1, .positions = square};
    scree_mesh *mesh = scree_mesh_create(v.scene.context, &triangle, NULL);
    shape *sheet = shape_create_mesh(v.scene.context, mesh, NULL);
    shape *flat = shape_create_hull(v.scene.context, square, COUNT_OF(square), &v.error);

    assert_true(sheet && !flat && v.error.code != SCREE_OK);
    v.error = (scree_error){0};
    assert_nothing(&v.error, body_create(v.scene.sim, &(body_desc){.shape = flat, .mass = 1}, &v.error));
    assert_nothing(&v.error, body_create(v.scene.sim, &(body_desc){.shape = sheet, .mass = 1}, &v.error));
    assert_refused(&v.error, body_set_shape(v.scene.sim, v.crate, sheet, &v.error));
    shape_release(sheet);
    scree_mesh_release(mesh);
    assert_unharmed(&v);
}

TEST(loads_joints_and_queries_must_be_finite)
{
    victim v = open_victim();
    simulation *sim = v.scene.sim;
    scree_error *error = &v.error;
    body_hit hit;

    for (size_t i = 0; i < COUNT_OF(non_finite); i++) {
        vec3 bad = {0, non_finite[i], 0}, down = {0, -9, 0};
        placement nowhere = {.position = bad}, origin = {0};

        assert_refused(error, body_add_force(sim, v.crate, bad, NULL, error));
        assert_refused(error, body_add_force(sim, v.crate, down, &bad, error));
        assert_refused(error, body_add_torque(sim, v.crate, bad, error));
        assert_refused(error, body_add_impulse(sim, v.crate, bad, NULL, error));
        assert_refused(error, body_add_impulse(sim, v.crate, down, &bad, error));
        assert_refused(error, spring_set_target(sim, v.spring, bad, error));
        assert_nothing(error, tether_create(sim, &(tether_desc){v.ground, v.crate, bad, down, 1}, error));
        assert_nothing(error, tether_create(sim, &(tether_desc){v.ground, v.crate, down, bad, 1}, error));
        assert_nothing(error,
                       tether_create(sim, &(tether_desc){v.ground, v.crate, down, down, bad.y}, error));
        assert_nothing(error, spring_create(sim, &(spring_desc){v.crate, bad, 1, 1}, error));
        assert_nothing(error, spring_create(sim, &(spring_desc){v.crate, down, bad.y, 1}, error));
        assert_nothing(error, spring_create(sim, &(spring_desc){v.crate, down, 1, bad.y}, error));
        assert_nothing(error, simulation_cast_ray(sim, bad, down, NULL, &hit, error));
        assert_nothing(error, simulation_cast_ray(sim, down, bad, NULL, &hit, error));
        assert_nothing(error, simulation_cast_shape(sim, v.sphere, &nowhere, down, NULL, &hit, error));
        assert_nothing(error, simulation_cast_shape(sim, v.sphere, &origin, bad, NULL, &hit, error));
        assert_nothing(error, simulation_overlap(sim, v.sphere, &nowhere, NULL, NULL, 0, error));
    }

    assert_nothing(error, tether_create(sim, &(tether_desc){.a = v.crate, .b = v.crate, .length = 1}, error));
    assert_nothing(error,
                   tether_create(sim, &(tether_desc){.a = v.crate, .b = v.ground, .length = -1}, error));
    assert_refused(error, spring_set_target(sim, v.tether, (vec3){0}, error));
    assert_nothing(error, simulation_overlap(sim, NULL, &(placement){0}, NULL, NULL, 0, error));
    assert_unharmed(&v);
}

TEST(an_id_is_dead_once_its_body_or_joint_is_gone)
{
    victim v = open_victim();
    simulation *sim = v.scene.sim;
    scree_error *error = &v.error;
    body_id bodies[] = {v.gone, 0, UINT64_MAX, 1000};
    joint_id joints[] = {v.cut, 0, UINT64_MAX, 1000};
    vec3 up = {0, 1, 0};

    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        body_id id = bodies[i];

        assert_false(body_get_info(sim, id, &(body_info){0}));
        assert_false(joint_get_info(sim, joints[i], &(joint_info){0}));
        assert_refused(error, body_set_state(sim, id, &(body_state){0}, error));
        assert_refused(error, body_set_filter(sim, id, (collision_filter){0}, error));
        assert_refused(error, body_set_shape(sim, id, v.sphere, error));
        assert_refused(error, body_add_force(sim, id, up, NULL, error));
        assert_refused(error, body_add_torque(sim, id, up, error));
        assert_refused(error, body_add_impulse(sim, id, up, NULL, error));
        assert_refused(error, simulation_step_alone(sim, id, error));
        assert_refused(error, spring_set_target(sim, joints[i], up, error));
        assert_nothing(error, tether_create(sim, &(tether_desc){.a = v.crate, .b = id, .length = 1}, error));
        assert_nothing(error, spring_create(sim, &(spring_desc){.body = id}, error));
        body_destroy(sim, id);
        joint_destroy(sim, joints[i]);
    }

    assert_unharmed(&v);
}

/* Each is either refused or tamed. */
TEST(huge_but_finite_loads_leave_every_body_finite)
{
    static const double sizes[] = {1e6, 1e12, 1e25, 1e38, 1e300};

    for (size_t i = 0; i < 4 * COUNT_OF(sizes); i++) {
        victim v = open_victim();
        vec3 huge = scaled((vec3){1, -0.5, 0.1}, sizes[i / 4]), at = {-5, 3.4, 0.3};

        if (i % 4 == 0)
            body_add_impulse(v.scene.sim, v.crate, huge, &at, NULL);
        else if (i % 4 == 1)
            body_add_force(v.scene.sim, v.crate, huge, &at, NULL);
        else if (i % 4 == 2)
            body_add_torque(v.scene.sim, v.crate, huge, NULL);
        else
            spring_set_target(v.scene.sim, v.spring, huge, NULL);

        run_steps(&v.scene, 20);

        totals sum = totals_of(&v.scene);

        if (!isfinite(sum.kinetic_energy + length_of(sum.center)))
            fail_with("load %zu of size %g", i % 4, sizes[i / 4]);

        shape_release(v.sphere);
        close_rig(&v.scene);
    }
}

TEST(a_rotation_may_have_any_length)
{
    static const float lengths[] = {1e-30F, 0.5F, 1e30F};

    rig scene = open_rig(IN_SPACE);
    body_id crate = put_crate(&scene, (vec3){0});

    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        assert_ok(body_set_state(scene.sim, crate, &(body_state){.at.rotation.y = lengths[i]}, NULL));
        assert_near(body_of(&scene, crate).state.at.rotation.y, 1, 1e-6);
    }

    close_rig(&scene);
}

TEST(bodies_in_the_very_same_place_stay_finite)
{
    for (specimen kind = 0; kind < SPECIMEN_COUNT; kind++) {
        rig scene = open_rig(IN_SPACE);
        body_id ids[3];

        for (size_t i = 0; i < COUNT_OF(ids); i++)
            ids[i] =
                put_body(&scene, (body_desc){.shape = random_specimen(&scene, kind, &(random_stream){1})});

        put_tether(&scene, (tether_desc){.a = ids[0], .b = ids[1], .length = 1});
        run_seconds(&scene, 1);
        assert_near(totals_of(&scene).mean_speed, 0, 5);
        close_rig(&scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_simulation_needs_a_context_and_sound_settings),
        cmocka_unit_test(a_state_must_be_finite_and_in_range),
        cmocka_unit_test(a_body_needs_a_shape_a_mass_and_a_sound_surface),
        cmocka_unit_test(what_has_no_volume_cannot_be_a_dynamic_body),
        cmocka_unit_test(loads_joints_and_queries_must_be_finite),
        cmocka_unit_test(an_id_is_dead_once_its_body_or_joint_is_gone),
        cmocka_unit_test(huge_but_finite_loads_leave_every_body_finite),
        cmocka_unit_test(a_rotation_may_have_any_length),
        cmocka_unit_test(bodies_in_the_very_same_place_stay_finite),
    };

    return RUN_TESTS(tests);
}
