/* Real models as moving meshes. */

#include "physics/shape/mesh_shape.h"
#include "physics/support/scenes.h"

#include <scree/io.h>

#include <stdlib.h>

/* Scaled to reach a metre from its centre. `volume` is that of the file, and 0 if it is open. */
static shape *read_shape(const rig *scene, const char *name, double volume)
{
    test_path path = test_data_path(name);
    scree_model *model =
        scree_model_read(scene->context, &(scree_source){.path = path.text}, NULL, NULL, NULL);
    scree_model_data parts;
    scree_mesh_data data;

    assert_ok(scree_model_get_data(model, &parts, NULL));
    assert_ok(scree_mesh_get_data(parts.mesh, &data, NULL));

    shape *own_size = shape_create_mesh(scene->context, parts.mesh, NULL);
    vec3f *points = test_allocate(data.vertex_count, sizeof(vec3f));

    assert_that(own_size);
    assert_near(own_size->volume, volume, 1e-5 * volume);
    memcpy(points, data.positions, data.vertex_count * sizeof(vec3f));

    for (uint32_t i = 0; i < data.vertex_count; i++)
        points[i] = scaledf(minusf(points[i], own_size->center), 1 / own_size->outer.radius);

    scree_mesh_desc desc = {.vertex_count = data.vertex_count,
                            .triangle_count = data.triangle_count,
                            .positions = points,
                            .indices = data.indices};
    scree_mesh *mesh = scree_mesh_create(scene->context, &desc, NULL);
    shape *made = shape_create_mesh(scene->context, mesh, NULL);

    scree_mesh_release(mesh);
    free(points);
    shape_release(own_size);
    scree_model_destroy(model);
    return made;
}

static double lowest_height(const body_info *info)
{
    const mesh_shape *mesh = as_mesh(info->shape);
    double lowest = INFINITY;

    for (uint32_t i = 0; i < 3 * mesh->tree.count; i++)
        lowest = lesser(lowest, placed_point(&info->state.at, mesh->triangles[i / 3].corners[i % 3]).y);

    return lowest;
}

static void check_landing(const char *name, double volume)
{
    for (int on_mesh = 0; on_mesh < 2; on_mesh++) {
        test_data_path(name);

        rig scene = open_rig(ON_EARTH);
        vec3 half = {20, 1, 20};
        shape *ground = on_mesh ? cuboid_mesh_shape(&scene, half) : cuboid_shape(&scene, half);

        put_body(&scene, (body_desc){.kind = BODY_STATIC, .shape = ground, .state.at.position = {0, -1, 0}});

        body_id id = put_body(
            &scene, (body_desc){.shape = read_shape(&scene, name, volume),
                                .spin_drag = 0.5,
                                .state.at = {{0, 1.5, 0}, rotation_about((vec3f){0.2F, 0.5F, 0.1F})}});

        for (int i = 0; i < 15 * STEPS_A_SECOND && body_of(&scene, id).is_awake; i++)
            run_steps(&scene, 1);

        body_info end = body_of(&scene, id);

        assert_near(lowest_height(&end), 0, 0.004);
        assert_false(end.is_awake);
        close_rig(&scene);
    }
}

TEST(a_cow_comes_to_rest)
{
    check_landing("models/keenan-crane-spot/spot_triangulated.obj", 0.718258789);
}

TEST(a_wing_nut_comes_to_rest)
{
    check_landing("models/odedstein-meshes/wingnut.obj", 22.0966389);
}

TEST(a_plate_comes_to_rest)
{
    check_landing("models/trimesh/plate_holes.STL", 767362.113);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cow_comes_to_rest),
        cmocka_unit_test(a_wing_nut_comes_to_rest),
        cmocka_unit_test(a_plate_comes_to_rest),
    };

    return RUN_TESTS(tests);
}
