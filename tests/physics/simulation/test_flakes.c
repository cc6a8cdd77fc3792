/* Thin and tiny shards, as a blast throws them, come to rest on the ground. */

#include "physics/support/scenes.h"

enum {
    THROWS = 120
};

static void throw_flakes(shape *(*make_ground)(const rig *, vec3))
{
    static const double sizes[] = {0.005, 0.02, 0.05, 0.15}, flatnesses[] = {0.03, 0.1, 0.5};

    for (uint32_t i = 0; i < THROWS; i++) {
        rig scene = open_rig(ON_EARTH);
        random_stream stream = {i};
        vec3 half_size = scaled((vec3){1, flatnesses[i / 4 % 3], 0.6}, sizes[i % 4]);
        body_desc desc = {.shape = shard_shape(&scene, half_size, &stream)};

        desc.state.at = (placement){{0, 0.3, 0}, random_attitude(&stream)};
        desc.state.velocity = random_offset(&stream, 3);
        desc.state.spin = random_offset(&stream, 100);
        put_body(&scene, (body_desc){.kind = BODY_STATIC,
                                     .shape = make_ground(&scene, (vec3){60, 1, 60}),
                                     .state.at.position = {3, -1, 7}});

        body_id id = put_body(&scene, desc);

        run_seconds(&scene, 10);

        body_info flake = body_of(&scene, id);

        if (flake.is_awake || flake.center.y < -0.001)
            fail_with("flake %u is at a height of %g, and spins at %g", i, flake.center.y,
                      length_of(flake.state.spin));

        close_rig(&scene);
    }
}

TEST(flakes_come_to_rest_on_a_hull)
{
    throw_flakes(cuboid_shape);
}

TEST(flakes_come_to_rest_on_a_mesh)
{
    throw_flakes(cuboid_mesh_shape);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flakes_come_to_rest_on_a_hull),
        cmocka_unit_test(flakes_come_to_rest_on_a_mesh),
    };

    return RUN_TESTS(tests);
}
