/* Convex hulls, and polytopes. */

#include "core/random.h"
#include "mesh/convex/polytope.h"
#include "mesh/convex/wrap.h"
#include "support/fracture/colliders.h"
#include "support/test.h"

enum {
    MANY = 3000
};

#define BALL_VOLUME 4.18879020478639

static const hull_limits no_limits = {.most_points = MOST_HULL_POINTS};
static arena scratch;
static vec3f points[MANY];

static int open_scratch(void **state __attribute__((unused)))
{
    scratch = (arena){.memory = heap_open(&(scree_context_desc){0})};
    return scratch.memory ? 0 : -1;
}

static int close_scratch(void **state __attribute__((unused)))
{
    arena_destroy(&scratch);
    heap_close(scratch.memory);
    return 0;
}

static convex_hull checked(convex_hull hull)
{
    double volume = assert_hull_is_sound(hull.points, hull.point_count, (const uint8_t *)hull.triangles,
                                         hull.triangle_count);

    assert_near(hull.volume, volume, 1e-6 * volume);
    return hull;
}

static convex_hull hull_of(uint32_t count, hull_limits limits)
{
    convex_hull hull;

    arena_reset(&scratch);
    assert_ok(hull_build(points, count, limits, &scratch, &hull));
    return hull;
}

static vec3 random_direction(random_stream *random)
{
    for (;;) {
        vec3 v;

        v.x = random_between(random, -1, 1);
        v.y = random_between(random, -1, 1);
        v.z = random_between(random, -1, 1);

        if (length_of(v) <= 1)
            return unit(v);
    }
}

static void scatter_on_sphere(uint64_t seed, double radius, vec3 center)
{
    random_stream random = {seed};

    for (uint32_t i = 0; i < MANY; i++)
        points[i] = narrow(plus(center, scaled(random_direction(&random), radius)));
}

/* Most are repeated, in line or in one plane. */
static void scatter_on_grid(random_stream *random, uint32_t count, uint32_t steps)
{
    for (uint32_t i = 0; i < count; i++) {
        points[i].x = (float)random_below(random, steps);
        points[i].y = (float)random_below(random, steps);
        points[i].z = (float)random_below(random, steps);
    }
}

static void assert_holds_points(const convex_hull *hull, uint32_t count, double margin)
{
    plane_list planes = {0};
    assert_ok(hull_planes(hull, &scratch, &planes));

    for (uint32_t i = 0; i < planes.count; i++)
        assert_true(support_of_points(points, count, planes.items[i].normal) <=
                    planes.items[i].offset + margin);
}

TEST(a_full_grid_gives_just_its_eight_corners)
{
    random_stream random = {1};

    for (int round = 0; round < 50; round++) {
        scatter_on_grid(&random, MANY, 5);
        convex_hull hull = checked(hull_of(MANY, no_limits));

        assert_int_equal(hull.point_count, 8);
        assert_near(hull.volume, 64, 0);
        assert_near(hull.lost_volume, 0, 0);
    }
}

TEST(few_points_of_a_coarse_grid_give_a_hull_of_true_corners)
{
    random_stream random = {2};

    for (uint32_t round = 0; round < 3000; round++) {
        uint32_t count = 12 + round % 40;

        scatter_on_grid(&random, count, 3 + round % 4);
        convex_hull hull = checked(hull_of(count, no_limits));
        assert_holds_points(&hull, count, 1e-12);

        /* Without any one of them, there is less volume. */
        uint32_t left_out = random_below(&random, hull.point_count);

        memcpy(points, hull.points, hull.point_count * sizeof(vec3f));
        points[left_out] = points[hull.point_count - 1];
        assert_true(hull_of(hull.point_count - 1, no_limits).volume < hull.volume);
    }
}

TEST(flat_points_have_no_hull_unless_it_is_thickened)
{
    const vec3 spans[][2] = {
        {{1, 0, 0}, {0, 1, 0}}, {{1, 2, 3}, {3, 1, 2}}, {{1, 1, 1}, {2, 2, 2}}, {{0, 0, 0}, {0, 0, 0}}};

    for (size_t i = 0; i < 2 * COUNT_OF(spans); i++) {
        vec3 start = i % 2 ? (vec3){4096, 0, -1} : (vec3){0};
        convex_hull thick;

        for (int p = 0; p < 25; p++) {
            int row = p / 5;
            points[p] =
                narrow(plus(start, plus(scaled(spans[i / 2][0], p % 5), scaled(spans[i / 2][1], row))));
        }

        assert_int_equal(hull_of(25, no_limits).point_count, 0);
        assert_ok(hull_build_thick(points, 25, (hull_limits){.most_points = 8, .least_gain = 1e-4}, &scratch,
                                   &thick));
        assert_true(checked(thick).point_count <= 8);
        assert_true(thick.volume < (i % 2 ? 2 : 0.1));
    }
}

/* The best polytope of n points in a ball lacks about 5.4 / n of it. */
TEST(a_cap_on_the_points_loses_little_volume_and_knows_how_much)
{
    const uint32_t caps[] = {16, 32, 64, 128, MOST_HULL_POINTS};

    scatter_on_sphere(3, 1, (vec3){0});

    for (size_t i = 0; i < COUNT_OF(caps); i++) {
        convex_hull hull = checked(hull_of(MANY, (hull_limits){.most_points = caps[i]}));

        assert_int_equal(hull.point_count, caps[i]);
        assert_true(hull.volume > BALL_VOLUME * (1 - 7.5 / caps[i]));
        assert_near(hull_full_volume(&hull), BALL_VOLUME, BALL_VOLUME * 2 / caps[i]);
    }
}

TEST(hulls_are_exactly_convex_at_any_size_and_place)
{
    const double radii[] = {1e-30, 1e-3, 1, 1e30}, distances[] = {0, 100, 1e6};

    for (size_t i = 0; i < COUNT_OF(radii) * COUNT_OF(distances); i++) {
        double radius = radii[i % COUNT_OF(radii)], distance = radius * distances[i / COUNT_OF(radii)];

        scatter_on_sphere(i, radius, (vec3){distance, -distance, distance / 3});
        assert_near(checked(hull_of(MANY, no_limits)).volume / (radius * radius * radius), BALL_VOLUME, 0.6);
    }
}

TEST(a_wrap_holds_every_point_within_the_excess)
{
    scatter_on_sphere(4, 1, (vec3){3, 0, 0});

    for (int percent = 5; percent <= 40; percent *= 2) {
        convex_hull hull;

        assert_ok(wrap_points(points, MANY, percent / 100.0, FINE_GUIDE_POINTS, &scratch, &hull));
        assert_holds_points(&hull, MANY, 1e-5);
        assert_true(checked(hull).volume <= BALL_VOLUME * (1 + percent / 100.0));
        assert_true(hull.point_count < 800U / (uint32_t)percent + 8);
    }
}

static double volume_of(const polytope *shape)
{
    double volume;

    assert_ok(polytope_volume(shape, &scratch, &volume));
    return volume;
}

static double volume_of_clipped_cube(vec3 normal, double offset)
{
    polytope cube = {0};

    assert_ok(polytope_from_box(&cube, (scree_box){{0, 0, 0}, {1, 1, 1}}, &scratch));
    assert_ok(polytope_clip(&cube, (scree_plane){normal, offset}, &scratch));
    assert_true((cube.corners.count == 0) == (volume_of(&cube) == 0));
    return volume_of(&cube);
}

TEST(planes_may_pass_through_corners_and_edges_and_lie_in_faces)
{
    assert_near(volume_of_clipped_cube((vec3){1, 1, 1}, 1), 1.0 / 6, 1e-15);
    assert_near(volume_of_clipped_cube((vec3){1, 1, 0}, 1), 0.5, 1e-15);
    assert_near(volume_of_clipped_cube((vec3){1, 0, 0}, 1), 1, 0);
    assert_near(volume_of_clipped_cube((vec3){1, 0, 0}, 0), 0, 0);
    assert_near(volume_of_clipped_cube((vec3){1, 1, 1}, 0), 0, 0);
}

/* Every other plane is the last one again, which rounding has left corners on both sides of. */
TEST(the_two_sides_of_each_plane_add_up_to_the_whole)
{
    random_stream random = {5};

    for (uint64_t round = 0; round < 100; round++) {
        polytope shape = {0}, other = {0};
        scree_plane plane = {0};

        scatter_on_sphere(round, 1, (vec3){0});
        convex_hull hull = hull_of(40, no_limits);

        assert_ok(polytope_from_hull(&shape, &hull, &scratch));
        assert_near(volume_of(&shape), hull.volume, 1e-12);

        for (int i = 0; i < 60; i++) {
            double whole = volume_of(&shape);

            if (i % 2 == 0) {
                plane.normal = random_direction(&random);
                plane.offset = random_between(&random, 0.1, 0.6);
            }

            assert_ok(polytope_copy(&other, &shape, &scratch));
            assert_ok(polytope_clip(&shape, plane, &scratch));
            assert_ok(polytope_clip(&other, reversed_plane(plane), &scratch));
            assert_near(volume_of(&shape) + volume_of(&other), whole, 1e-12);

            for (uint32_t corner = 0; corner < shape.corners.count; corner++)
                assert_true(height_over(plane, shape.corners.items[corner]) < 1e-12);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_grid_gives_just_its_eight_corners),
        cmocka_unit_test(few_points_of_a_coarse_grid_give_a_hull_of_true_corners),
        cmocka_unit_test(flat_points_have_no_hull_unless_it_is_thickened),
        cmocka_unit_test(a_cap_on_the_points_loses_little_volume_and_knows_how_much),
        cmocka_unit_test(hulls_are_exactly_convex_at_any_size_and_place),
        cmocka_unit_test(a_wrap_holds_every_point_within_the_excess),
        cmocka_unit_test(planes_may_pass_through_corners_and_edges_and_lie_in_faces),
        cmocka_unit_test(the_two_sides_of_each_plane_add_up_to_the_whole),
    };

    return test_exit_status(cmocka_run_group_tests(tests, open_scratch, close_scratch));
}
