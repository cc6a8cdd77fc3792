/* Solids from meshes that have each kind of fault but overlaps. */

#include "core/random.h"
#include "support/allocator.h"
#include "support/fracture/repairs.h"

#include <string.h>

static const vec3 up = {0, 1, 0}, down = {0, -1, 0};

static test_shape cube(void)
{
    return shape_box((vec3){0}, (vec3){1, 1, 1});
}

static test_shape both(test_shape shape, test_shape other)
{
    shape_append(&shape, other);
    return shape;
}

/* The triangles that face one way. */
static test_shape face_of(test_shape shape, vec3 facing)
{
    for (uint32_t t = shape.triangle_count; t-- > 0;)
        if (dot(widen(shape.corners[3 * t].normal), facing) < 0.9)
            shape_remove_triangle(&shape, t);

    return shape;
}

static test_shape without_normals(test_shape shape)
{
    for (uint32_t i = 0; i < 3 * shape.triangle_count; i++)
        shape.corners[i].normal = (vec3f){0};

    return shape;
}

static void assert_refused(test_shape shape, const scree_solid_desc *desc, scree_status code,
                           const char *words)
{
    scree_error error = {0};
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, NULL);
    scree_mesh *mesh = mesh_of_shape(context, shape);

    assert_null(scree_solid_create(context, mesh, desc, &error));
    assert_non_null(strstr(error.message, words));
    assert_error(&error, code);
    scree_mesh_release(mesh);
    scree_context_destroy(context);
}

/* Releases the mesh. */
static void assert_normals_follow_faces(repaired result, double least_cosine)
{
    const scree_mesh_data *data = &result.survey.data;

    for (uint32_t corner = 0; corner < 3 * data->triangle_count; corner++)
        assert_that(dot(mesh_normal(data, data->indices[corner]), unit(mesh_area_vector(data, corner / 3))) >
                    least_cosine);

    scree_mesh_release(result.mesh);
}

TEST(a_clean_mesh_keeps_its_triangles_and_seams)
{
    test_shape torus = shape_torus(2, 0.5, 24, 12);
    uint32_t count = torus.triangle_count;
    repaired result = repair_shape(torus, NULL);

    assert_int_equal(result.info.triangle_count, count);
    assert_int_equal(result.survey.points, 24 * 12);
    assert_int_equal(result.survey.data.vertex_count, 25 * 13);
    assert_int_equal(result.info.welded_vertices + result.info.dropped_triangles +
                         result.info.flipped_triangles + result.info.filled_holes + result.info.cavities +
                         result.info.crossing_pairs,
                     0);
    scree_mesh_release(result.mesh);
}

TEST(missing_normals_are_sharp_at_creases_and_smooth_elsewhere)
{
    repaired box = repair_shape(without_normals(cube()), NULL);
    repaired ball = repair_shape(without_normals(shape_sphere(1, 32)), NULL);

    for (uint32_t corner = 0; corner < 3 * ball.info.triangle_count; corner++)
        assert_that(dot(mesh_normal(&ball.survey.data, ball.survey.data.indices[corner]),
                        mesh_corner(&ball.survey.data, corner / 3, corner % 3)) > 0.999);

    assert_int_equal(box.survey.data.vertex_count, 24);
    assert_normals_follow_faces(box, 0.999999);
    scree_mesh_release(ball.mesh);
}

static test_shape shaken(test_shape shape, double amount)
{
    random_stream random = {5};

    for (uint32_t i = 0; i < 3 * shape.triangle_count; i++) {
        shape.corners[i].position.x += (float)random_between(&random, -amount, amount);
        shape.corners[i].position.y += (float)random_between(&random, -amount, amount);
    }

    return shape;
}

TEST(cracks_are_welded)
{
    const scree_solid_info whole = info_of_repair(shape_sphere(1, 16), NULL);
    const double cracks[] = {1e-6, 3e-4, 5e-3}, tolerances[] = {0, 0, 0.02};

    for (size_t i = 0; i < COUNT_OF(cracks); i++) {
        scree_solid_info info = info_of_repair(shaken(shape_sphere(1, 16), cracks[i]),
                                               &(scree_solid_desc){.weld_tolerance = tolerances[i]});

        assert_int_equal(info.triangle_count, whole.triangle_count);
        assert_that(info.welded_vertices > 0 && info.filled_holes == 0);
        assert_near(info.volume, whole.volume, 10 * cracks[i]);
    }
}

TEST(t_junctions_are_closed_without_caps)
{
    test_shape fine_top = face_of(shape_divided_box((vec3){0}, (vec3){1, 1, 1}, 3), up);
    test_shape box = shape_turned(both(shape_opened(cube(), up), fine_top), (vec3){1, 2, 3}, 0.7);
    scree_solid_info info = info_of_repair(box, NULL);

    assert_int_equal(info.triangle_count, 10 + 18 + 8);
    assert_int_equal(info.filled_holes, 0);
    assert_near(info.volume, 1, 1e-6);
}

TEST(repeated_and_double_sided_triangles_count_once)
{
    test_shape shapes[] = {both(cube(), cube()), both(cube(), shape_inside_out(cube())),
                           both(shape_inside_out(cube()), cube()), both(cube(), face_of(cube(), up)),
                           both(cube(), shape_inside_out(face_of(cube(), up)))};

    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        uint32_t count = shapes[i].triangle_count;
        repaired result = repair_shape(shapes[i], NULL);

        assert_int_equal(result.info.triangle_count, 12);
        assert_int_equal(result.info.dropped_triangles, count - 12);
        assert_near(result.info.volume, 1, 0);
        assert_normals_follow_faces(result, 0.999);
    }
}

TEST(a_back_with_other_diagonals_is_no_cavity)
{
    test_shape back = shape_moved(cube(), -1, (vec3){1, 1, 1});
    test_shape fine_back = shape_inside_out(shape_divided_box((vec3){0}, (vec3){1, 1, 1}, 2));

    assert_near(info_of_repair(both(cube(), back), NULL).volume, 1, 1e-6);
    assert_near(info_of_repair(both(cube(), fine_back), NULL).volume, 1, 1e-6);
}

TEST(flipped_triangles_are_turned_back)
{
    test_shape ball = shape_sphere(1, 16);

    for (uint32_t i = 0; i < 40; i++)
        shape_flip_triangle(&ball, 3 * i);

    repaired result = repair_shape(ball, NULL);

    assert_int_equal(result.info.flipped_triangles, 40);
    assert_normals_follow_faces(result, 0.9);
}

TEST(cavities_stay_even_in_a_model_that_is_inside_out)
{
    repaired right = repair_shape(shape_hollow_ball(2, 1, 16), NULL);
    repaired wrong = repair_shape(shape_inside_out(shape_hollow_ball(2, 1, 16)), NULL);

    assert_that(right.info.cavities == 1 && wrong.info.cavities == 1);
    assert_int_equal(right.info.flipped_triangles, 0);
    assert_int_equal(wrong.info.flipped_triangles, wrong.info.triangle_count);
    assert_near(wrong.info.volume, right.info.volume, 1e-9);
    assert_normals_follow_faces(right, 0.9);
    assert_normals_follow_faces(wrong, 0.9);
}

TEST(a_mirrored_part_is_turned_and_a_buried_one_goes)
{
    test_shape parts = both(shape_moved(cube(), 3, (vec3){0}), shape_moved(cube(), 1, (vec3){1, 1, 1}));
    scree_solid_info info = info_of_repair(both(parts, shape_moved(cube(), -1, (vec3){9, 1, 1})), NULL);

    assert_near(info.volume, 27 + 1, 0);
    assert_int_equal(info.triangle_count, 24);
    assert_int_equal(info.cavities, 0);
}

TEST(flat_holes_are_capped_around_concavities_and_islands)
{
    const vec3 front = {0, 0, 1}, back = {0, 0, -1};
    scree_solid_info l = info_of_repair(shape_opened(shape_l(), front), NULL);
    scree_solid_info pipes =
        info_of_repair(shape_opened(shape_opened(shape_plate_with_two_holes(), front), back), NULL);

    assert_that(l.filled_holes == 1 && l.volume == 3 && l.area == 14);
    assert_that(pipes.filled_holes == 2 && pipes.crossing_pairs == 0);
    assert_near(pipes.volume, 13, 1e-9);
    assert_near(pipes.area, 2 * 13 + 16 + 8, 1e-9);
}

TEST(a_warped_hole_is_capped_around_its_concavities)
{
    const int rung_counts[] = {2, 40};

    for (size_t i = 0; i < COUNT_OF(rung_counts); i++) {
        char cells[2 * 81 + 1] = {0};
        int height = 2 * rung_counts[i] + 1, cubes = 0;

        for (int y = 0; y < height; y++) {
            cells[2 * y] = '#';
            cells[2 * y + 1] = y % 2 ? '.' : '#';
            cubes += 2 - y % 2;
        }

        test_shape comb = shape_opened(shape_of_cubes(2, height, 1, cells), (vec3){0, 0, 1});

        for (uint32_t j = 0; j < 3 * comb.triangle_count; j++)
            comb.corners[j].position.z *= comb.corners[j].position.x == 1 ? 1.125F : 1;

        scree_solid_info info = info_of_repair(comb, NULL);

        assert_int_equal(info.filled_holes, 1);
        assert_int_equal(info.crossing_pairs, 0);
        assert_near(info.volume, 1.0625 * cubes, 0.0625 * cubes);
    }
}

TEST(a_cap_takes_the_material_of_its_rim)
{
    test_shape box = shape_opened(cube(), up);

    for (uint32_t t = 0; t < box.triangle_count; t++)
        box.materials[t] = 7;

    repaired result = repair_shape(box, NULL);

    for (uint32_t t = 0; t < result.info.triangle_count; t++)
        assert_int_equal(result.survey.data.materials[t], 7);

    assert_normals_follow_faces(result, 0.999);
}

static test_shape wavy_sheet(void)
{
    test_shape sheet = face_of(shape_divided_box((vec3){0}, (vec3){1, 1, 1}, 8), up);

    for (uint32_t i = 0; i < 3 * sheet.triangle_count; i++)
        sheet.corners[i].position.y += 0.05F * sinf(7 * sheet.corners[i].position.x);

    return sheet;
}

TEST(a_sheet_has_no_inside_unless_it_is_thickened)
{
    const scree_solid_desc thick = {.thickness = 0.01};
    test_shape two_sided = both(face_of(cube(), up), shape_inside_out(face_of(cube(), up)));

    assert_refused(face_of(cube(), up), NULL, SCREE_BAD_DATA, "no inside");
    assert_refused(face_of(shape_plate_with_two_holes(), (vec3){0, 0, 1}), NULL, SCREE_BAD_DATA, "no inside");
    assert_refused(wavy_sheet(), NULL, SCREE_BAD_DATA, "no inside");

    repaired slab = repair_shape(two_sided, &thick);

    assert_that(slab.info.thickened_parts == 1 && slab.info.filled_holes == 0);
    assert_near(slab.info.volume, 0.01, 1e-6);
    assert_normals_follow_faces(slab, 0.999);
    assert_near(info_of_repair(wavy_sheet(), &thick).volume, 0.0103, 1e-4);
}

TEST(a_sheet_on_a_solid_is_left_out)
{
    test_shape fin = face_of(shape_moved(cube(), 1, (vec3){1, 0, 0}), up);
    test_shape decal = face_of(shape_moved(cube(), 0.5, (vec3){0.25, 0.51, 0.25}), up);
    scree_solid_info info = info_of_repair(both(both(fin, cube()), decal), NULL);

    assert_int_equal(info.triangle_count, 12);
    assert_int_equal(info.dropped_triangles, 4);
    assert_near(info.volume, 1, 0);
}

TEST(sheets_that_enclose_something_together_are_solid)
{
    const vec3 size = {4, 0.25, 3};
    test_shape floor =
        both(face_of(shape_box((vec3){0}, size), up), face_of(shape_box((vec3){0}, size), down));

    assert_near(info_of_repair(floor, NULL).volume, 3, 1e-5);
}

TEST(size_and_place_make_no_difference)
{
    const double scales[] = {1e-3, 1, 1e-20, 1e20}, offsets[] = {0, 65536, 0, 0};

    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        test_shape parts = both(shape_opened(cube(), down), shape_moved(cube(), 1, (vec3){0.5, 0.25, 0}));
        scree_solid_info info =
            info_of_repair(shape_moved(parts, scales[i], (vec3){offsets[i], -offsets[i], 0}), NULL);

        assert_near(info.volume / (scales[i] * scales[i] * scales[i]), 2 - 0.375, 1e-5);
        assert_near(info.bounds.min.x, offsets[i], 0);
    }
}

TEST(bad_arguments_are_named)
{
    scree_error error = {0};

    assert_refused(shape_moved(cube(), 0, (vec3){0}), NULL, SCREE_BAD_DATA, "no triangles");
    assert_refused(shape_moved(cube(), 1e38, (vec3){0}), NULL, SCREE_OUT_OF_RANGE, "size");
    assert_refused(cube(), &(scree_solid_desc){.thickness = -1}, SCREE_INVALID_ARGUMENT, "thickness");
    assert_refused(cube(), &(scree_solid_desc){.weld_tolerance = NAN}, SCREE_INVALID_ARGUMENT, "tolerance");
    assert_null(scree_solid_create(NULL, NULL, NULL, &error));
    assert_error(&error, SCREE_INVALID_ARGUMENT);
}

TEST(failed_allocations_leak_nothing)
{
    test_shape parts = both(shaken(shape_opened(shape_sphere(1, 48), up), 1e-6), shape_opened(cube(), down));
    scree_mesh *mesh = new_mesh(both(both(parts, wavy_sheet()), shape_inside_out(shape_sphere(0.2, 8))));
    bool is_refused = true;

    for (uint64_t allowed = 0; is_refused; allowed++) {
        test_allocator allocator = {0};
        scree_context_desc desc = test_allocator_desc(&allocator, 1);
        scree_context *context = scree_context_create(SCREE_API_VERSION, &desc, NULL);
        scree_error error = {0};

        test_allocator_refuse_after(&allocator, allowed);

        scree_solid *solid = scree_solid_create(context, mesh, &(scree_solid_desc){.thickness = 0.1}, &error);

        is_refused = allocator.refusals > 0;
        assert_error(&error, solid ? SCREE_OK : SCREE_OUT_OF_MEMORY);
        assert_that(solid || is_refused);
        scree_solid_destroy(solid);
        scree_context_destroy(context);
        assert_nothing_leaked(&allocator);
    }

    scree_mesh_release(mesh);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clean_mesh_keeps_its_triangles_and_seams),
        cmocka_unit_test(missing_normals_are_sharp_at_creases_and_smooth_elsewhere),
        cmocka_unit_test(cracks_are_welded),
        cmocka_unit_test(t_junctions_are_closed_without_caps),
        cmocka_unit_test(repeated_and_double_sided_triangles_count_once),
        cmocka_unit_test(a_back_with_other_diagonals_is_no_cavity),
        cmocka_unit_test(flipped_triangles_are_turned_back),
        cmocka_unit_test(cavities_stay_even_in_a_model_that_is_inside_out),
        cmocka_unit_test(a_mirrored_part_is_turned_and_a_buried_one_goes),
        cmocka_unit_test(flat_holes_are_capped_around_concavities_and_islands),
        cmocka_unit_test(a_warped_hole_is_capped_around_its_concavities),
        cmocka_unit_test(a_cap_takes_the_material_of_its_rim),
        cmocka_unit_test(a_sheet_has_no_inside_unless_it_is_thickened),
        cmocka_unit_test(a_sheet_on_a_solid_is_left_out),
        cmocka_unit_test(sheets_that_enclose_something_together_are_solid),
        cmocka_unit_test(size_and_place_make_no_difference),
        cmocka_unit_test(bad_arguments_are_named),
        cmocka_unit_test(failed_allocations_leak_nothing),
    };

    return RUN_TESTS(tests);
}
