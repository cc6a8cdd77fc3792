/* Covering solids with convex hulls. */

#include "core/random.h"
#include "support/allocator.h"
#include "support/fracture/colliders.h"
#include "support/fracture/pieces.h"
#include "support/fracture/shapes.h"
#include "support/test.h"

typedef struct cover {
    uint32_t hull_count;
    double excess; /* as a share of the solid's volume */
    uint64_t hash;
} cover;

static void assert_covered(const scree_piece_data *whole)
{
    mesh_survey survey = survey_mesh(whole->mesh);
    vec3 size = box_size(survey.bounds);
    double margin = 1e-4 * length_of(size);
    random_stream random = {1};

    for (uint32_t t = 0; t < survey.data.triangle_count; t++) {
        vec3 a = mesh_corner(&survey.data, t, 0), b = mesh_corner(&survey.data, t, 1);
        vec3 within = mix(mix(a, b, 0.4), mesh_corner(&survey.data, t, 2), 0.3);

        assert_true(hulls_holding(whole->collider, plus(survey.data.origin, t % 2 ? a : within), margin) > 0);
    }

    for (int i = 0; i < 500; i++) {
        vec3 p = survey.bounds.min;

        p.x += random_between(&random, 0, size.x);
        p.y += random_between(&random, 0, size.y);
        p.z += random_between(&random, 0, size.z);

        if (closed_mesh_winding(&survey, p) > 0)
            assert_true(hulls_holding(whole->collider, plus(survey.data.origin, p), margin) > 0);
    }
}

/* Also checks that the hulls are sound, and cover the solid. */
static cover cover_of(test_shape shape, scree_decompose_desc desc)
{
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, NULL);
    scree_solid *solid = solid_of_shape(context, shape);

    assert_ok(scree_solid_decompose(solid, &desc, NULL));

    scree_piece *piece = scree_piece_from_solid(solid, NULL);
    scree_piece_data whole = data_of_piece(piece);
    cover result = {info_of_solid(solid).hull_count,
                    assert_collider_is_sound(whole.collider, SCREE_MAX_HULL_VERTICES) / whole.volume - 1,
                    scree_pieces_hash(&piece, 1, NULL)};

    assert_int_equal(hull_count_of(whole.collider), result.hull_count);
    assert_covered(&whole);
    scree_piece_release(piece);
    scree_solid_destroy(solid);
    scree_context_destroy(context);
    return result;
}

static void assert_cover(test_shape shape, uint32_t least_hulls, uint32_t most_hulls, double most_excess)
{
    cover result = cover_of(shape, (scree_decompose_desc){0});

    assert_in_range(result.hull_count, least_hulls, most_hulls);
    assert_near(result.excess, most_excess / 2, most_excess / 2 + 1e-4);
}

static test_shape separate_cubes(int count)
{
    test_shape cubes = {0};

    for (int i = 0; i < count; i++) {
        int row = i / 6;
        vec3 corner = {3.0 * (i % 6), 3.0 * row, i % 5};

        shape_append(&cubes, shape_box(corner, plus(corner, (vec3){1, 1, 1})));
    }

    return cubes;
}

TEST(a_convex_solid_gives_one_hull)
{
    test_shape box = shape_divided_box((vec3){0, 0, 0}, (vec3){1, 2, 3}, 6);

    assert_cover(shape_turned(box, (vec3){1, 2, 3}, 0.7), 1, 1, 0);
    assert_cover(shape_box((vec3){0, 0, 0}, (vec3){100, 0.01, 100}), 1, 1, 0);
    assert_cover(shape_sphere(1, 64), 1, 1, 0.05);
}

TEST(blocks_are_cut_along_their_faces)
{
    assert_cover(shape_l(), 2, 2, 0);
    assert_cover(shape_turned(shape_l(), (vec3){1, 2, 3}, 0.7), 2, 2, 0);
    assert_cover(shape_ladder(4), 6, 9, 0.05);
    assert_cover(shape_plate_with_two_holes(), 5, 8, 0.05);
}

TEST(a_ring_is_covered_at_any_size_and_place)
{
    assert_cover(shape_torus(1, 0.3, 32, 16), 6, 20, 0.05);
    assert_cover(shape_moved(shape_torus(1, 0.3, 32, 16), 1e-3, (vec3){0}), 6, 20, 0.05);
    assert_cover(shape_moved(shape_torus(1, 0.3, 32, 16), 1, (vec3){300, 100, -200}), 6, 20, 0.05);
}

TEST(a_cavity_is_left_empty)
{
    test_shape vault = shape_of_cubes(3, 3, 3, "############# #############");

    assert_near(cover_of(vault, (scree_decompose_desc){.tolerance = 1e-3}).excess, 0, 1e-3);
    assert_cover(shape_hollow_ball(1, 0.7, 16), 12, 64, 0.1);
}

TEST(separate_parts_get_a_hull_each_while_there_are_enough)
{
    assert_cover(separate_cubes(30), 30, 30, 0);
    assert_int_equal(cover_of(separate_cubes(30), (scree_decompose_desc){.max_hulls = 20}).hull_count, 20);
    assert_in_range(cover_of(separate_cubes(30), (scree_decompose_desc){.max_hulls = 3}).hull_count, 1, 3);
}

TEST(the_limit_and_the_tolerance_are_kept)
{
    cover one = cover_of(shape_torus(1, 0.3, 32, 16), (scree_decompose_desc){.max_hulls = 1});
    cover loose = cover_of(shape_torus(1, 0.3, 32, 16), (scree_decompose_desc){.tolerance = 0.3});
    cover tight = cover_of(shape_torus(1, 0.3, 32, 16), (scree_decompose_desc){.tolerance = 0.01});

    assert_int_equal(one.hull_count, 1);
    assert_true(loose.excess <= 0.3 && tight.excess <= 0.01 && loose.hull_count < tight.hull_count);
    assert_int_equal(cover_of(shape_torus(1, 0.3, 32, 16), (scree_decompose_desc){.tolerance = 0.3}).hash,
                     loose.hash);
}

TEST(a_failure_leaves_the_solid_as_it_was)
{
    test_allocator allocator = {0};
    scree_context_desc desc = test_allocator_desc(&allocator, 1);
    scree_context *context = scree_context_create(SCREE_API_VERSION, &desc, NULL);
    scree_solid *solid = solid_of_shape(context, shape_torus(1, 0.3, 16, 8));
    scree_error error = {0};

    assert_ok(scree_solid_decompose(solid, &(scree_decompose_desc){.max_hulls = 1}, NULL));
    scree_solid_decompose(NULL, NULL, &error);
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    scree_solid_decompose(solid, &(scree_decompose_desc){.tolerance = NAN}, &error);
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    scree_solid_decompose(solid, &(scree_decompose_desc){.tolerance = -1}, &error);
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    scree_solid_decompose(solid, &(scree_decompose_desc){.max_hulls = SCREE_MAX_HULLS + 1}, &error);
    assert_error(&error, SCREE_OUT_OF_RANGE);

    for (uint64_t passed = 0;; passed++) {
        test_allocator_refuse_after(&allocator, passed);

        if (scree_solid_decompose(solid, NULL, &error) == SCREE_OK)
            break;

        assert_error(&error, SCREE_OUT_OF_MEMORY);
        assert_int_equal(info_of_solid(solid).hull_count, 1);
    }

    assert_true(allocator.refusals > 0 && info_of_solid(solid).hull_count > 1);
    scree_solid_destroy(solid);
    scree_context_destroy(context);
    assert_nothing_leaked(&allocator);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_convex_solid_gives_one_hull),
        cmocka_unit_test(blocks_are_cut_along_their_faces),
        cmocka_unit_test(a_ring_is_covered_at_any_size_and_place),
        cmocka_unit_test(a_cavity_is_left_empty),
        cmocka_unit_test(separate_parts_get_a_hull_each_while_there_are_enough),
        cmocka_unit_test(the_limit_and_the_tolerance_are_kept),
        cmocka_unit_test(a_failure_leaves_the_solid_as_it_was),
    };

    return RUN_TESTS(tests);
}
