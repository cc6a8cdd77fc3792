/* Bodies on ground of separate meshes: they slide over its seams, and rest on its ridges and peaks. */

#include "physics/support/scenes.h"
#include "support/fracture/shapes.h"

static const body_surface ice = {0};

static body_id put_mesh(const rig *scene, test_shape model, body_desc desc)
{
    scree_mesh *mesh = mesh_of_shape(scene->context, model);

    desc.shape = shape_create_mesh(scene->context, mesh, NULL);
    scree_mesh_release(mesh);
    return put_body(scene, desc);
}

static void add_quad(test_shape *model, vec3 corner, vec3 first, vec3 second)
{
    vec3 points[4] = {corner, plus(corner, first), plus(plus(corner, first), second), plus(corner, second)};
    shape_corner corners[4] = {0};

    for (int i = 0; i < 4; i++)
        corners[i].position = narrow(points[i]);

    shape_add_triangle(model, corners[0], corners[1], corners[2], 0);
    shape_add_triangle(model, corners[0], corners[2], corners[3], 0);
}

/* A body of its own, 8 m wide in Z, in squares of a metre. */
static void put_strip(const rig *scene, vec3 from, vec3 to)
{
    test_shape strip = {0};

    for (int z = -4; z < 4; z++)
        add_quad(&strip, plus(from, (vec3){0, 0, z}), (vec3){0, 0, 1}, minus(to, from));

    put_mesh(scene, strip, (body_desc){.kind = BODY_STATIC});
}

static void put_flat_strips(const rig *scene, int count)
{
    for (int x = -4; x < count - 4; x++)
        put_strip(scene, (vec3){x, 0, 0}, (vec3){x + 1, 0, 0});
}

static void check_slide(specimen kind, double speed)
{
    rig scene = open_rig(RESTLESS_ON_EARTH);
    random_stream stream = {kind};

    put_flat_strips(&scene, 30);

    body_id id =
        put_body(&scene, (body_desc){.shape = random_specimen(&scene, kind, &stream),
                                     .surface = &ice,
                                     .state.at = {{0, 1, 0}, rotation_about((vec3f){0, 0, 1.5707964F})}});

    /* Without friction, only stopping it again and again brings it to rest. */
    for (int i = 0; i < 60; i++) {
        run_steps(&scene, 10);
        assert_ok(body_set_state(scene.sim, id, &(body_state){.at = body_of(&scene, id).state.at}, NULL));
    }

    body_info start = body_of(&scene, id);

    start.state.velocity = (vec3){speed, 0, speed / 20};
    assert_ok(body_set_state(scene.sim, id, &start.state, NULL));

    for (int i = 0; i < 60; i++) {
        run_steps(&scene, 1);

        body_info now = body_of(&scene, id);

        if (fabs(now.center.y - start.center.y) > 0.002 || fabs(now.state.velocity.x - speed) > 0.001 * speed)
            fail_with("specimen %d at %g m/s has risen by %g and has %g m/s", (int)kind, speed,
                      now.center.y - start.center.y, now.state.velocity.x);
    }

    close_rig(&scene);
}

TEST(sliding_over_seams_keeps_speed_and_height)
{
    for (specimen kind = 0; kind < SPECIMEN_COUNT; kind++) {
        check_slide(kind, 2);
        check_slide(kind, 20);
    }
}

TEST(a_crate_slides_along_a_kerb)
{
    rig scene = open_rig((simulation_desc){.gravity = {0, -GRAVITY, 3}});

    put_flat_strips(&scene, 20);

    for (int x = -1; x < 15; x++) {
        test_shape kerb = {0};

        add_quad(&kerb, (vec3){x, 0, 0.5}, (vec3){0, 0.2, 0}, (vec3){1, 0, 0});
        add_quad(&kerb, (vec3){x, 0.2, 0.5}, (vec3){0, 0, 1}, (vec3){1, 0, 0});
        put_mesh(&scene, kerb, (body_desc){.kind = BODY_STATIC});
    }

    body_id id = put_body(&scene, (body_desc){.shape = cuboid_shape(&scene, (vec3){0.5, 0.5, 0.5}),
                                              .surface = &ice,
                                              .state = {.at.position = {0, 0.5, 0}, .velocity = {5, 0, 0}}});

    run_seconds(&scene, 2);
    assert_vector_near(body_of(&scene, id).center, ((vec3){10, 0.5, 0}), 0.01);
    close_rig(&scene);
}

TEST(nothing_catches_on_the_way_over_a_brow)
{
    for (int is_ball = 0; is_ball < 2; is_ball++) {
        rig scene = open_rig(ON_EARTH);
        shape *slider = is_ball ? sphere_shape(&scene, 0.5) : cuboid_shape(&scene, (vec3){0.5, 0.5, 0.5});

        put_strip(&scene, (vec3){-8, 0, 0}, (vec3){0, 0, 0});
        put_strip(&scene, (vec3){0, 0, 0}, (vec3){8, -2, 0});

        body_id id =
            put_body(&scene, (body_desc){.shape = slider,
                                         .surface = &ice,
                                         .state = {.at.position = {-3, 0.5, 0}, .velocity = {4, 0, 0}}});

        for (int i = 0; i < 90; i++) {
            run_steps(&scene, 1);
            assert_that(body_of(&scene, id).state.velocity.x > 3.99 && body_of(&scene, id).center.y < 0.502);
        }

        close_rig(&scene);
    }
}

/* There are two, so that what lies across them is steady. */
TEST(bodies_rest_on_ridges_that_are_seams)
{
    for (specimen kind = SPECIMEN_SPHERE; kind <= SPECIMEN_HULL; kind++) {
        rig scene = open_rig(ON_EARTH);
        vec3 half = {2, 0.25, 0.5};
        body_desc desc = {.state.at.position = {0, 1, 0.3}};
        double height = 0.25;

        for (int x = -1; x <= 1; x += 2) {
            put_strip(&scene, (vec3){x - 1, -2, 0}, (vec3){x, 0, 0});
            put_strip(&scene, (vec3){x, 0, 0}, (vec3){x + 1, -2, 0});
        }

        if (kind == SPECIMEN_SPHERE) {
            desc.shape = sphere_shape(&scene, 2);
            desc.state.at.position.y = 2.5;
            height = sqrt(3);
        } else if (kind == SPECIMEN_CAPSULE) {
            desc.shape = shape_create_capsule(scene.context, 2, 0.25, NULL);
            desc.state.at.rotation = rotation_about((vec3f){0, 0, 1.5707964F});
        } else {
            desc.shape = kind == SPECIMEN_BOX ? cuboid_shape(&scene, half) : cuboid_mesh_shape(&scene, half);
        }

        body_id id = put_body(&scene, desc);

        run_seconds(&scene, 3);
        assert_near(body_of(&scene, id).center.y, height, 0.005);
        assert_false(body_of(&scene, id).is_awake);
        close_rig(&scene);
    }
}

TEST(a_slab_rests_on_peaks)
{
    for (int is_mesh = 0; is_mesh < 2; is_mesh++) {
        rig scene = open_rig(ON_EARTH);
        test_shape peaks = {0};
        vec3 half = {3, 0.2, 3};

        for (int i = 0; i < 4; i++)
            shape_append(&peaks,
                         shape_moved(shape_sphere(0.5, 4), 1, (vec3){i % 2 ? 1 : -1, -0.5, i < 2 ? 1 : -1}));

        put_mesh(&scene, peaks, (body_desc){.kind = BODY_STATIC});

        body_id id = put_body(
            &scene,
            (body_desc){.shape = is_mesh ? cuboid_mesh_shape(&scene, half) : cuboid_shape(&scene, half),
                        .state.at = {{0.2, 1, 0.1}, rotation_about((vec3f){0.1F, 0.5F, 0})}});

        run_seconds(&scene, 4);
        assert_near(body_of(&scene, id).center.y, 0.2, 0.005);
        assert_false(body_of(&scene, id).is_awake);
        close_rig(&scene);
    }
}

TEST(rings_land_and_rest_on_each_other)
{
    rig scene = open_rig(ON_EARTH);
    body_id rings[3];

    put_flat_strips(&scene, 8);

    for (int i = 0; i < 3; i++)
        rings[i] = put_mesh(&scene, shape_torus(1, 0.25, 24, 12),
                            (body_desc){.state.at = {{0.02 * i, 0.5 + i, 0},
                                                     rotation_about((vec3f){0.02F, 0.3F * (float)i, 0})}});

    run_seconds(&scene, 5);

    for (int i = 0; i < 3; i++) {
        assert_near(body_of(&scene, rings[i]).center.y, 0.25 + 0.5 * i, 0.02);
        assert_false(body_of(&scene, rings[i]).is_awake);
    }

    close_rig(&scene);
}

TEST(triangles_let_bodies_through_from_behind)
{
    rig scene = open_rig(ON_EARTH);

    put_strip(&scene, (vec3){-2, 0, 0}, (vec3){2, 0, 0});

    body_id id = put_ball(&scene, (vec3){0.3, -1, 0.2}, (vec3){0, 8, 0});

    run_seconds(&scene, 3);
    assert_vector_near(body_of(&scene, id).center, ((vec3){0.3, 0.5, 0.2}), 0.01);
    close_rig(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sliding_over_seams_keeps_speed_and_height),
        cmocka_unit_test(a_crate_slides_along_a_kerb),
        cmocka_unit_test(nothing_catches_on_the_way_over_a_brow),
        cmocka_unit_test(bodies_rest_on_ridges_that_are_seams),
        cmocka_unit_test(a_slab_rests_on_peaks),
        cmocka_unit_test(rings_land_and_rest_on_each_other),
        cmocka_unit_test(triangles_let_bodies_through_from_behind),
    };

    return RUN_TESTS(tests);
}
