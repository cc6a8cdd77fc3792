/* Searches of bare cores: ties, flat differences, and shapes of very different sizes. */

#include "physics/support/convex_cases.h"

enum {
    MOST_TIED_POINTS = 23
};

static separation separation_of(convex_core a, convex_core b, pose b_in_a)
{
    core_pair pair = pair_of_cores(a, b, &b_in_a);
    separation found;

    assert_true(find_separation(&pair, INFINITY, &(separation_cache){0}, &found));
    assert_near(length_of(found.normal), 1, 1e-12);
    return found;
}

static vec3f lattice_point(random_stream *stream)
{
    vec3f any = case_vector(stream, 2);
    return (vec3f){floorf(any.x), floorf(any.y), floorf(any.z)};
}

TEST(a_search_of_blocks_breaks_ties_as_a_plain_loop_over_its_lanes_does)
{
    random_stream stream = {1};

    for (int n = 0; n < 5000; n++) {
        uint32_t count = 1 + random_below(&stream, MOST_TIED_POINTS), expected = 0;
        vec3f points[MOST_TIED_POINTS] = {0}, direction = lattice_point(&stream);
        point_block blocks[MOST_TIED_POINTS / BLOCK_WIDTH + 1] = {0};

        for (uint32_t i = 0; i < count; i++)
            points[i] = lattice_point(&stream);

        for (uint32_t i = 0; i < BLOCK_WIDTH * blocks_for(count); i++)
            set_block_item(&blocks[i / BLOCK_WIDTH], i % BLOCK_WIDTH, points[i < count ? i : 0]);

        for (uint32_t lane = 0; lane < BLOCK_WIDTH; lane++)
            for (uint32_t i = lane; i < count; i += BLOCK_WIDTH)
                if (dotf(points[i], direction) > dotf(points[expected], direction))
                    expected = i;

        assert_int_equal(farthest_in_blocks(blocks, count, direction), expected);
    }
}

/* On so small a lattice, points coincide, and segments and triangles are collinear and coplanar. A direction
   that attains the distance shows it is no less, and the two points show it is no more. */
TEST(points_segments_and_triangles_on_a_lattice_prove_their_own_distance)
{
    random_stream stream = {2};
    uint32_t touching = 0;

    for (int n = 0; n < 30000; n++) {
        vec3f of_a[3], of_b[3];

        for (int i = 0; i < 3; i++) {
            of_a[i] = lattice_point(&stream);
            of_b[i] = lattice_point(&stream);
            of_a[i].z *= (float)(n % 2);
            of_b[i].z *= (float)(n % 2);
        }

        convex_core a = {of_a, NULL, 1 + random_below(&stream, 3), 0};
        convex_core b = {of_b, NULL, 1 + random_below(&stream, 3), 0};
        separation found = separation_of(a, b, IDENTITY_POSE);
        vec3f on_a = narrow(found.on_a), on_b = narrow(found.on_b);
        double gap = -support_of_points(of_a, a.count, found.normal) -
                     support_of_points(of_b, b.count, scaled(found.normal, -1));

        assert_near(found.distance, gap, 1e-9);
        assert_near(separation_of(b, a, IDENTITY_POSE).distance, gap, 1e-6);
        assert_near(separation_of(a, (convex_core){&on_a, NULL, 1, 0}, IDENTITY_POSE).distance, 0, 1e-5);
        assert_near(separation_of(b, (convex_core){&on_b, NULL, 1, 0}, IDENTITY_POSE).distance, 0, 1e-5);
        touching += fabs(gap) < 1e-9;
    }

    assert_in_range(touching, 3000, 27000);
}

static shape *resized_hull(shape *hull, float factor)
{
    uint32_t count = as_hull(hull)->point_count;
    vec3f points[MOST_HULL_POINTS];

    for (uint32_t i = 0; i < count; i++)
        points[i] = scaledf(as_hull(hull)->points[i], factor);

    shape_release(hull);
    return shape_create_hull(case_context, points, count, NULL);
}

TEST(hulls_from_a_centimetre_to_a_kilometre_are_as_exact_as_their_floats)
{
    const float sizes[] = {0.01F, 1, 30, 1000};
    random_stream stream = {3};

    for (uint32_t n = 0; n < 1600; n++) {
        float size_a = sizes[n % 4], size_b = sizes[n / 4 % 4];
        shape *a = resized_hull(case_shape(FORM_BOX + random_below(&stream, 2), &stream), size_a);
        shape *b = resized_hull(case_shape(FORM_BOX + random_below(&stream, 2), &stream), size_b);
        pose b_in_a = case_pose(a, b, (size_a + size_b) / 2, &stream);

        /* Once as it falls, and once nearly touching. */
        for (int round = 0; round < 2; round++) {
            separation found = separation_of(core_of_shape(a), core_of_shape(b), b_in_a);
            double tolerance = 1e-6 * (1 + size_a + size_b),
                   gap = brute_gap_along(a, b, &b_in_a, found.normal);

            assert_near(found.distance, gap, tolerance);
            assert_that(gap > brute_distance(a, b, &b_in_a) - tolerance);
            b_in_a.position = plus_scaledf(b_in_a.position, narrow(found.normal),
                                           (float)(random_between(&stream, -0.001, 0.001) - gap));
        }

        shape_release(a);
        shape_release(b);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_search_of_blocks_breaks_ties_as_a_plain_loop_over_its_lanes_does),
        cmocka_unit_test(points_segments_and_triangles_on_a_lattice_prove_their_own_distance),
        cmocka_unit_test(hulls_from_a_centimetre_to_a_kilometre_are_as_exact_as_their_floats),
    };

    return RUN_CONVEX_TESTS(tests);
}
