/* The shards of public models fall into piles, and come to rest. */

#include "physics/support/yard.h"

#include <scree/io.h>

/* Two metres across, with its lowest point one over the floor. */
static scree_solid *read_placed_solid(const yard *site, const char *file)
{
    test_path path = test_data_path(file);
    scree_error error = {0};
    scree_model *model =
        scree_model_read(site->scene.context, &(scree_source){.path = path.text}, NULL, NULL, &error);
    scree_model_data contents = {0};
    scree_mesh_inspection check = {0};

    scree_model_get_data(model, &contents, &error);
    scree_mesh_inspect(site->scene.context, contents.mesh, &check, &error);
    assert_no_error(&error);

    scree_mesh_data mesh = mesh_data_of(contents.mesh);
    double scale = 2 / largest_magnitude(box_size(check.bounds));
    test_shape copy = {0};

    for (uint32_t i = 0; i < mesh.triangle_count; i++) {
        shape_corner corners[3] = {0};

        for (uint32_t k = 0; k < 3; k++) {
            corners[k].position = narrow(minus(world_corner(&mesh, i, k), check.bounds.min));
            corners[k].normal.y = 1;
        }

        shape_add_triangle(&copy, corners[0], corners[1], corners[2], 0);
    }

    scree_model_destroy(model);
    return decomposed_solid(site, shape_moved(copy, scale, (vec3){0, 1, 0}));
}

static void check_pile(const char *file, int32_t pattern)
{
    (void)test_data_path(file);

    yard site = open_yard((yard_desc){.has_floor = true});
    scree_pattern_desc cells = {.kind = pattern, .count = 60};
    uint32_t count = add_yard_shards(&site, read_placed_solid(&site, file), cells, NULL);
    totals start = totals_of_yard(&site);

    assert_int_equal(rubble_get_info(site.pile).debris_count, count);

    /* Hulls that overlap at the start must not throw the shards apart. */
    for (int step = 0; step < 600; step++) {
        step_yard(&site);
        totals now = totals_of_yard(&site);

        assert_that(now.kinetic_energy / now.mass + 9.81 * now.center.y < 1.01 * 9.81 * start.center.y);
    }

    assert_that(lowest_in_yard(&site) > 0);
    assert_int_equal(simulation_get_info(site.scene.sim).awake_count, 0);
    close_yard(&site);
}

TEST(a_cow_comes_to_rest)
{
    check_pile("models/keenan-crane-spot/spot_triangulated.obj", SCREE_PATTERN_UNIFORM);
}

TEST(a_barrel_comes_to_rest)
{
    check_pile("models/kaykit-dungeon/barrel_large.gltf.glb", SCREE_PATTERN_SPLINTERS);
}

TEST(a_machined_part_comes_to_rest)
{
    check_pile("models/trimesh/featuretype.STL", SCREE_PATTERN_CLUSTERED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cow_comes_to_rest),
        cmocka_unit_test(a_barrel_comes_to_rest),
        cmocka_unit_test(a_machined_part_comes_to_rest),
    };

    return RUN_TESTS(tests);
}
