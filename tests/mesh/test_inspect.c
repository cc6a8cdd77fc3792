/* Meshes from the user's arrays, what inspecting them finds, and asking a surface about points. */

#include "core/context.h"
#include "mesh/winding.h"
#include "support/fracture/repairs.h"

#include <string.h>

typedef struct vertex {
    float position[3], uv[2];
    uint8_t color[4];
} vertex;

static const vertex tetrahedron[] = {{{0, 0, 0}, {0, 0}, {1, 2, 3, 4}},
                                     {{1, 0, 0}, {1, 0}, {5, 6, 7, 8}},
                                     {{0, 1, 0}, {0, 1}, {9, 10, 11, 12}},
                                     {{0, 0, 1}, {1, 1}, {13, 14, 15, 16}}};
static const uint16_t faces[] = {0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3};

static scree_mesh_desc describe(const vertex *vertices)
{
    return (scree_mesh_desc){.vertex_count = 4,
                             .triangle_count = 4,
                             .positions = vertices->position,
                             .uvs = vertices->uv,
                             .colors = vertices->color,
                             .position_stride = sizeof(vertex),
                             .uv_stride = sizeof(vertex),
                             .color_stride = sizeof(vertex),
                             .indices = faces,
                             .index_size = 2};
}

static scree_mesh *create(scree_mesh_desc desc, scree_error *error)
{
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, NULL);
    scree_mesh *mesh = scree_mesh_create(context, &desc, error);

    scree_context_destroy(context);
    return mesh;
}

static void assert_refused(scree_mesh_desc desc, scree_status code, int64_t element)
{
    scree_error error = {0};

    assert_null(create(desc, &error));
    assert_int_equal(error.element, element);
    assert_error(&error, code);
}

static scree_mesh_inspection inspect(test_shape shape)
{
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, NULL);
    scree_mesh *mesh = mesh_of_shape(context, shape);
    scree_mesh_inspection check;

    assert_ok(scree_mesh_inspect(context, mesh, &check, NULL));
    scree_mesh_release(mesh);
    scree_context_destroy(context);
    return check;
}

static test_shape two_cubes(vec3 offset)
{
    test_shape cubes = shape_box((vec3){0}, (vec3){1, 1, 1});

    shape_append(&cubes, shape_box(offset, plus(offset, (vec3){1, 1, 1})));
    return cubes;
}

TEST(interleaved_arrays_come_back_as_they_went_in)
{
    scree_mesh *mesh = create(describe(tetrahedron), NULL);
    vertex vertices[4];
    uint16_t indices[12];
    scree_mesh_layout layout = {.positions = vertices->position,
                                .uvs = vertices->uv,
                                .colors = vertices->color,
                                .position_stride = sizeof(vertex),
                                .uv_stride = sizeof(vertex),
                                .color_stride = sizeof(vertex),
                                .indices = indices,
                                .index_size = 2};

    assert_ok(scree_mesh_copy(mesh, &layout, NULL));
    assert_memory_equal(vertices, tetrahedron, sizeof vertices);
    assert_memory_equal(indices, faces, sizeof indices);
    scree_mesh_release(mesh);
}

TEST(a_mesh_without_colours_is_white)
{
    scree_mesh *mesh =
        create((scree_mesh_desc){.vertex_count = 3, .triangle_count = 1, .positions = (float[9]){0}}, NULL);
    uint32_t colors[3] = {0};

    assert_ok(scree_mesh_copy(mesh, &(scree_mesh_layout){.colors = colors}, NULL));
    assert_int_equal(colors[0] & colors[1] & colors[2], UINT32_MAX);
    scree_mesh_release(mesh);
}

TEST(bad_arrays_are_refused_with_the_element_at_fault)
{
    vertex vertices[4];
    scree_mesh_desc descs[5];

    memcpy(vertices, tetrahedron, sizeof vertices);
    vertices[2].uv[1] = NAN;
    assert_refused(describe(vertices), SCREE_INVALID_ARGUMENT, 2);
    vertices[1].position[2] = INFINITY;
    assert_refused(describe(vertices), SCREE_INVALID_ARGUMENT, 1);

    for (size_t i = 0; i < COUNT_OF(descs); i++)
        descs[i] = describe(tetrahedron);

    descs[0].vertex_count = 3;
    descs[1].triangle_count = SCREE_MAX_TRIANGLES + 1;
    descs[2].indices = NULL;
    descs[3].positions = NULL;
    descs[4].uv_stride = 4;

    assert_refused(descs[0], SCREE_OUT_OF_RANGE, 1);
    assert_refused(descs[1], SCREE_OUT_OF_RANGE, -1);

    for (size_t i = 2; i < COUNT_OF(descs); i++)
        assert_refused(descs[i], SCREE_INVALID_ARGUMENT, -1);
}

TEST(each_kind_of_fault_is_counted)
{
    test_shape flipped = two_cubes((vec3){3, 0, 0});

    shape_flip_triangle(&flipped, 0);
    shape_add_triangle(&flipped, flipped.corners[0], flipped.corners[0], flipped.corners[1], 0);

    scree_mesh_inspection wrong = inspect(flipped),
                          open = inspect(shape_opened(two_cubes((vec3){3, 0, 0}), (vec3){0, 1, 0}));
    scree_mesh_inspection touching = inspect(two_cubes((vec3){1, 1, 0}));

    assert_that(!wrong.is_closed && wrong.misoriented_edges == 3 && wrong.collapsed_triangles == 1);
    assert_that(!open.is_closed && open.open_edges == 8 && open.parts == 2 && open.area == 10);
    assert_that(touching.is_closed && touching.branching_edges == 1 && touching.parts == 1);
    assert_near(touching.volume, 2, 1e-12);
}

TEST(triangles_that_only_touch_do_not_cross)
{
    assert_int_equal(inspect(two_cubes((vec3){1, 0.25, 0.5})).crossing_pairs, 0);
    assert_that(inspect(two_cubes((vec3){0.75, 0.125, 0.5})).crossing_pairs >= 6);
}

TEST(rays_along_edges_and_through_points_count_once)
{
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, NULL);
    scree_mesh *mesh = mesh_of_shape(context, shape_divided_box((vec3){0}, (vec3){4, 4, 4}, 4));
    arena scratch = {.memory = context->memory};
    const surface_index *index;
    surface skin;

    assert_ok(surface_from_mesh(mesh, &scratch, &skin));
    assert_ok(surface_index_create(&skin, &scratch, &index));

    for (int i = 0; i < 13 * 13 * 13; i++) {
        const int steps[] = {i % 13, i / 13 % 13, i / 169};
        vec3 from_center = {steps[0] / 2.0 - 3, steps[1] / 2.0 - 3, steps[2] / 2.0 - 3};
        vec3 beyond = {greater(fabs(from_center.x) - 2, 0), greater(fabs(from_center.y) - 2, 0),
                       greater(fabs(from_center.z) - 2, 0)};
        vec3 point = plus(from_center, (vec3){2, 2, 2});
        double depth = 2 - largest_magnitude(from_center);

        if (depth != 0)
            assert_int_equal(surface_winding(index, point), depth > 0);

        assert_near(surface_distance(index, point, 1.5), lesser(depth > 0 ? depth : length_of(beyond), 1.5),
                    1e-12);
    }

    arena_destroy(&scratch);
    scree_mesh_release(mesh);
    scree_context_destroy(context);
}

/* Trying each pair would take many minutes. */
TEST(every_copy_of_a_triangle_counts_in_its_crossings)
{
    const uint64_t copies = 70000;
    const shape_corner flat[] = {{.position = {0, 0, 0}}, {.position = {4, 0, 0}}, {.position = {0, 4, 0}}};
    const shape_corner upright[] = {
        {.position = {1, 1, -1}}, {.position = {1, 1, 1}}, {.position = {1, 2, 1}}};
    test_shape stacks = {0};

    for (uint64_t i = 0; i < copies; i++) {
        shape_add_triangle(&stacks, flat[i % 3], flat[(i + 1) % 3], flat[(i + 2) % 3], 0);
        shape_add_triangle(&stacks, upright[0], upright[1 + i % 2], upright[2 - i % 2], 0);
    }

    shape_add_triangle(&stacks, flat[0], flat[1], flat[2], 0);
    assert_int_equal(inspect(stacks).crossing_pairs, copies * (copies + 1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(interleaved_arrays_come_back_as_they_went_in),
        cmocka_unit_test(a_mesh_without_colours_is_white),
        cmocka_unit_test(bad_arrays_are_refused_with_the_element_at_fault),
        cmocka_unit_test(each_kind_of_fault_is_counted),
        cmocka_unit_test(triangles_that_only_touch_do_not_cross),
        cmocka_unit_test(rays_along_edges_and_through_points_count_once),
        cmocka_unit_test(every_copy_of_a_triangle_counts_in_its_crossings),
    };

    return RUN_TESTS(tests);
}
