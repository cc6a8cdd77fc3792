/* Making spheres, capsules, boxes and hulls. */

#include "core/context.h"
#include "physics/convex/convex.h"
#include "physics/support/convex_cases.h"
#include "support/allocator.h"

static const vec3f tetrahedron[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

static void assert_inertia(const shape *made, vec3 diagonal, double products, double tolerance)
{
    for (int i = 0; i < 9; i++)
        assert_near(made->inertia[i], i % 4 == 0 ? component(diagonal, i / 4) : products, tolerance);
}

/* Each face is a convex polygon in a plane that has the whole hull behind it. Returns the volume they hold.
 */
static double checked_volume_of_faces(const hull_shape *hull)
{
    double volume = 0;

    for (const hull_face *face = hull->faces; face < hull->faces + hull->face_count; face++) {
        const uint8_t *corners = hull->corners + face->first;
        vec3 normal = widen(face->normal), first = widen(hull->points[corners[0]]);

        assert_that(face->count >= 3);
        assert_near(support_of_points(hull->points, hull->point_count, normal), face->offset, 1e-6);
        assert_near(dot(first, normal), face->offset, 2e-4);

        for (uint32_t i = 2; i < face->count; i++) {
            vec3 area =
                area_vector(first, widen(hull->points[corners[i - 1]]), widen(hull->points[corners[i]]));

            assert_that(dot(area, normal) > 0);
            volume += dot(area, minus(first, widen(hull->base.center))) / 6;
        }
    }

    return volume;
}

TEST(masses_match_their_formulas)
{
    shape *sphere = shape_create_sphere(case_context, 2, NULL);
    shape *box = shape_create_box(case_context, (vec3){1, 2, 3}, NULL);
    shape *corner = shape_create_hull(case_context, tetrahedron, 4, NULL);
    double moment = 0.4 * 4 * sphere->volume;

    assert_near(sphere->volume, 16 * RADIANS_PER_TURN / 3, 1e-12);
    assert_inertia(sphere, (vec3){moment, moment, moment}, 0, 1e-12);
    assert_near(box->volume, 48, 1e-12);
    assert_inertia(box, (vec3){208, 160, 80}, 0, 1e-10);
    assert_near(corner->volume, 1.0 / 6, 1e-6);
    assert_near(lengthf(minusf(corner->center, (vec3f){0.25F, 0.25F, 0.25F})), 0, 1e-6);
    assert_inertia(corner, (vec3){1.0 / 80, 1.0 / 80, 1.0 / 80}, 1.0 / 480, 1e-6);

    shape_release(sphere);
    shape_release(box);
    shape_release(corner);
}

TEST(a_capsule_weighs_as_the_sum_of_its_slices)
{
    shape *capsule = shape_create_capsule(case_context, 1.5, 0.5, NULL);
    double volume = 0, along = 0, across = 0;

    for (int slice = 0; slice < 4000; slice++) {
        double y = -2 + (slice + 0.5) / 1000, beyond = greater(fabs(y) - 1.5, 0);
        double squared_radius = 0.25 - beyond * beyond, disc = RADIANS_PER_TURN / 2 * squared_radius / 1000;

        volume += disc;
        along += disc * squared_radius / 2;
        across += disc * (squared_radius / 4 + y * y);
    }

    assert_near(capsule->volume, volume, 1e-5);
    assert_inertia(capsule, (vec3){across, along, across}, 0, 1e-5);
    shape_release(capsule);
}

TEST(faces_close_the_hull_and_the_balls_fit)
{
    random_stream stream = {1};

    for (uint32_t n = 0; n < 200 * FORM_COUNT; n++) {
        shape *made = case_shape(n % FORM_COUNT, &stream);
        convex_core core = core_of_shape(made);
        double farthest = 0;

        for (uint32_t i = 0; i < core.count; i++)
            farthest = greater(length_of(minus(widen(core.points[i]), widen(made->center))), farthest);

        assert_that(made->outer.radius >= farthest + core.radius);
        assert_near(made->outer.radius, farthest + core.radius, 1e-6);
        assert_near(made->inner.radius, -brute_distance_to_point(made, made->inner.center), 1e-6);
        assert_near(made->bounds.max[1],
                    support_of_points(core.points, core.count, (vec3){0, 1, 0}) + core.radius, 1e-6);

        if (made->kind == SHAPE_HULL)
            assert_near(checked_volume_of_faces(as_hull(made)) / made->volume, 1, 0.01);

        shape_release(made);
    }
}

TEST(triangles_of_one_plane_merge_though_they_are_slanted_and_rounded)
{
    random_stream stream = {2};

    for (int n = 0; n < 100; n++) {
        shape *upright = case_shape(n % 2 ? FORM_BOX : FORM_PRISM, &stream);
        pose slant = {case_vector(&stream, 3), case_rotation(&stream)};
        uint32_t count = as_hull(upright)->point_count;
        vec3f points[MOST_HULL_POINTS];

        for (uint32_t i = 0; i < count; i++)
            points[i] = posed(&slant, as_hull(upright)->points[i]);

        shape *slanted = shape_create_hull(case_context, points, count, NULL);

        assert_int_equal(as_hull(upright)->face_count, count / 2 + 2);
        assert_int_equal(as_hull(slanted)->face_count, count / 2 + 2);
        shape_release(upright);
        shape_release(slanted);
    }
}

TEST(given_triangles_make_a_shape_however_thin_they_are)
{
    const hull_triangle sides[] = {{{0, 2, 1}}, {{0, 1, 3}}, {{1, 2, 3}}, {{2, 0, 3}}};
    const float heights[] = {1e-3F, 1e-7F, 1e-20F, 0};
    arena scratch = {.memory = case_context->memory};

    for (uint32_t i = 0; i < COUNT_OF(heights); i++) {
        vec3f points[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0.25F, 0.25F, heights[i]}};
        shape *made = hull_shape_create(scratch.memory, &(convex_hull){points, sides, 4, 4, 0, 0}, &scratch);
        cast_hit hit;

        assert_that(made && made->volume > 0);
        assert_true(convex_cast_ray(made, (vec3f){0.2F, 0.2F, 1}, (vec3f){0, 0, -2}, &hit));
        assert_false(convex_cast_ray(made, (vec3f){0.8F, 0.8F, 1}, (vec3f){0, 0, -2}, &hit));
        shape_release(made);
    }

    arena_destroy(&scratch);
}

TEST(bad_sizes_get_an_error)
{
    const double sizes[] = {NAN, INFINITY, 0, -1, 1e-30, 1e30};
    scree_error error = {0};

    for (uint32_t i = 0; i < COUNT_OF(sizes); i++) {
        assert_null(shape_create_sphere(case_context, sizes[i], &error));
        assert_error(&error, SCREE_INVALID_ARGUMENT);
        assert_null(shape_create_capsule(case_context, sizes[i], 1, &error));
        assert_error(&error, SCREE_INVALID_ARGUMENT);
        assert_null(shape_create_capsule(case_context, 1, sizes[i], &error));
        assert_error(&error, SCREE_INVALID_ARGUMENT);
        assert_null(shape_create_box(case_context, (vec3){1, 1, sizes[i]}, &error));
        assert_error(&error, SCREE_INVALID_ARGUMENT);
    }

    assert_null(shape_create_sphere(NULL, 1, &error));
    assert_error(&error, SCREE_INVALID_ARGUMENT);
}

TEST(bad_and_flat_points_get_an_error)
{
    vec3f points[20] = {{0, 0, 0}, {1, 0, 0}, {0, 1, NAN}, {0, 0, 1}};
    random_stream stream = {3};
    scree_error error = {0};

    assert_null(shape_create_hull(case_context, points, 4, &error));
    assert_int_equal(error.element, 2);
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    assert_null(shape_create_hull(case_context, tetrahedron, 3, &error));
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    assert_null(shape_create_hull(case_context, NULL, 4, &error));
    assert_error(&error, SCREE_INVALID_ARGUMENT);

    for (int n = 0; n < 100; n++) {
        pose slant = {case_vector(&stream, 2), n > 1 ? case_rotation(&stream) : NO_ROTATION};

        for (uint32_t i = 0; i < COUNT_OF(points); i++) {
            vec3f any = case_vector(&stream, 1);
            points[i] = posed(&slant, (vec3f){any.x, 0, n % 2 ? any.z : 0});
        }

        assert_null(shape_create_hull(case_context, points, COUNT_OF(points), &error));
        assert_non_null(strstr(error.message, "flat"));
        assert_error(&error, SCREE_INVALID_ARGUMENT);
    }
}

static shape *create_one_of_four(scree_context *context, int which, scree_error *error)
{
    if (which < 2)
        return which ? shape_create_capsule(context, 1, 1, error) : shape_create_sphere(context, 1, error);

    return which == 2 ? shape_create_box(context, (vec3){1, 1, 1}, error)
                      : shape_create_hull(context, tetrahedron, 4, error);
}

TEST(any_allocation_may_fail_and_a_shape_outlives_its_context)
{
    for (int which = 0; which < 4; which++) {
        bool was_made = false;

        for (uint64_t passing = 0; !was_made; passing++) {
            test_allocator allocator = {0};
            scree_context_desc desc = test_allocator_desc(&allocator, 1);
            scree_context *context = scree_context_create(SCREE_API_VERSION, &desc, NULL);
            scree_error error = {0};

            test_allocator_refuse_after(&allocator, passing);
            shape *made = create_one_of_four(context, which, &error);

            was_made = made != NULL;
            assert_error(&error, made ? SCREE_OK : SCREE_OUT_OF_MEMORY);
            scree_context_destroy(context);

            if (made) {
                shape_release(shape_retain(made));
                assert_that(passing > 0 && made->volume > 0);
            }

            shape_release(made);
            assert_nothing_leaked(&allocator);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(masses_match_their_formulas),
        cmocka_unit_test(a_capsule_weighs_as_the_sum_of_its_slices),
        cmocka_unit_test(faces_close_the_hull_and_the_balls_fit),
        cmocka_unit_test(triangles_of_one_plane_merge_though_they_are_slanted_and_rounded),
        cmocka_unit_test(given_triangles_make_a_shape_however_thin_they_are),
        cmocka_unit_test(bad_sizes_get_an_error),
        cmocka_unit_test(bad_and_flat_points_get_an_error),
        cmocka_unit_test(any_allocation_may_fail_and_a_shape_outlives_its_context),
    };

    return RUN_CONVEX_TESTS(tests);
}
