/* The checks that the other tests rely on can fail. */

#include "support/fracture/breaking.h"

#include <string.h>

typedef struct verdict {
    mesh_survey mesh;
    int winding; /* about a point near the middle of the unit cube */
} verdict;

static verdict judge(test_shape shape)
{
    const vec3 point = {0.4, 0.53, 0.61};
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, NULL);
    scree_mesh *mesh = mesh_of_shape(context, shape);
    verdict result = {survey_mesh(mesh), 0};

    result.winding = closed_mesh_winding(&result.mesh, point);

    if (result.mesh.open_edges == 0)
        assert_near(mesh_winding(&result.mesh.data, point), result.winding, 1e-9);

    scree_mesh_release(mesh);
    scree_context_destroy(context);
    return result;
}

static test_shape cube_and(test_shape other)
{
    test_shape both = shape_cube(1);
    shape_append(&both, other);
    return both;
}

TEST(a_survey_finds_holes_branches_lumps_and_cavities)
{
    test_shape open = shape_cube(1);
    open.triangle_count--;

    assert_int_equal(judge(open).mesh.open_edges, 3);
    assert_int_equal(judge(shape_of_cubes(2, 2, 1, "#..#")).mesh.branching_edges, 1);
    assert_int_equal(judge(shape_of_cubes(3, 1, 1, "#.#")).mesh.lumps, 2);
    assert_int_equal(judge(shape_hollow_ball(2, 1, 8)).mesh.cavities, 1);
}

TEST(winding_numbers_show_overlaps_and_shapes_that_are_inside_out)
{
    assert_int_equal(judge(shape_cube(1)).winding, 1);
    assert_int_equal(judge(shape_inside_out(shape_cube(1))).winding, -1);
    assert_int_equal(judge(cube_and(shape_cube(2))).winding, 2);
    assert_int_equal(judge(shape_torus(3, 1, 12, 8)).winding, 0);
}

static void assert_pieces_of_a_cube_do_not_make(test_shape shape, const char *words)
{
    scree_solid *other = new_solid(shape);
    breakage broken = break_shape(shape_cube(1), (scree_pattern_desc){.count = 5}, NULL);
    piece_tally tally = check_pieces(other, &(scree_fracture_desc){.inside_material = 1}, broken.fracture);

    assert_non_null(strstr(tally.fault, words));
    finish_breakage(broken);
    scree_solid_destroy(other);
}

TEST(pieces_of_another_solid_are_a_fault)
{
    assert_pieces_of_a_cube_do_not_make(shape_box((vec3){0}, (vec3){1, 1, 1.0001}), "volume");
    assert_pieces_of_a_cube_do_not_make(shape_moved(shape_cube(1), 1, (vec3){0.2, 0, 0}), "disagree");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_survey_finds_holes_branches_lumps_and_cavities),
        cmocka_unit_test(winding_numbers_show_overlaps_and_shapes_that_are_inside_out),
        cmocka_unit_test(pieces_of_another_solid_are_a_fault),
    };

    return RUN_TESTS(tests);
}
