/* Manifolds of two convex shapes, against brute force and against what their geometry demands. */

#include "physics/convex/convex.h"
#include "physics/support/convex_cases.h"

enum {
    CASES_A_PAIR = 120
};

#define MARGIN 0.02F

/* The triangles of one face may be 0.1 mm out of its plane, and depths that near count as one. */
#define DEPTH_TOLERANCE 3e-4
#define DISTANCE_TOLERANCE 2e-5

static double deepest_of(const manifold *patch)
{
    double deepest = INFINITY;

    for (uint32_t i = 0; i < patch->count; i++)
        deepest = lesser(patch->points[i].separation, deepest);

    return deepest;
}

/* Each point joins material of A to material of B, so none is a ghost. */
static void check_points(const shape *a, const shape *b, const pose *b_in_a, const manifold *patch)
{
    for (const manifold_point *point = patch->points; point < patch->points + patch->count; point++) {
        vec3f on_a = plus_scaledf(point->position, patch->normal, -point->separation / 2);
        vec3f on_b = plus_scaledf(point->position, patch->normal, point->separation / 2);
        double tolerance = DEPTH_TOLERANCE;

        /* The way between two lying capsules has a cosine of 0.999 to the normal, or more. */
        if (a->kind == SHAPE_CAPSULE && b->kind == SHAPE_CAPSULE) {
            double apart = point->separation + a->inner.radius + b->inner.radius;
            tolerance += 0.001 * apart * apart / b->inner.radius;
        }

        assert_near(greater(brute_distance_to_point(a, on_a), 0), 0, tolerance);
        assert_near(greater(brute_distance_to_point(b, unposed(b_in_a, on_b)), 0), 0, tolerance);
    }
}

/* Brute force knows no edges within a merged face, so it also tries the direction that the engine finds. */
static double proven_distance(const shape *a, const shape *b, const pose *b_in_a)
{
    core_pair pair = pair_of_cores(core_of_shape(a), core_of_shape(b), b_in_a);
    separation found;

    assert_true(find_separation(&pair, INFINITY, &(separation_cache){0}, &found));
    return greater(brute_distance(a, b, b_in_a), brute_gap_along(a, b, b_in_a, found.normal));
}

static manifold checked_manifold(const shape *a, const shape *b, const pose *b_in_a, float margin,
                                 separation_cache *cache)
{
    double distance = proven_distance(a, b, b_in_a);
    manifold patch;

    /* A cached contact may stay with a way out that is no longer the shortest, while it is shallow. */
    double allowance = cache->count == 3 ? lesser(0.01, 0.1 * lesserf(a->inner.radius, b->inner.radius)) : 0;
    bool is_near = collide_convex(a, b, b_in_a, margin, cache, &patch);

    assert_that(cache->gap <= greater(distance, 0));
    assert_that(is_near == (patch.count > 0));

    if (!is_near) {
        assert_that(distance > margin - DISTANCE_TOLERANCE);
        assert_that(cache->gap > 0.75 * distance - DISTANCE_TOLERANCE);
        return patch;
    }

    double gap = brute_gap_along(a, b, b_in_a, unit(widen(patch.normal)));

    assert_near(lengthf(patch.normal), 1, 1e-6);
    assert_that(gap > distance - DISTANCE_TOLERANCE - (gap < 0 && gap > -allowance ? allowance : 0));
    assert_near(deepest_of(&patch), gap, DEPTH_TOLERANCE);
    for (uint32_t i = 0; i < patch.count; i++)
        assert_that(patch.points[i].separation <= margin);

    check_points(a, b, b_in_a, &patch);
    return patch;
}

/* Returns how many points there are, which must not depend on the order. */
static uint32_t check_both_orders(const shape *a, const shape *b, pose b_in_a, vec3f normal, double depth)
{
    pose a_in_b = inverse_pose(&b_in_a);
    manifold forth = checked_manifold(a, b, &b_in_a, MARGIN, &(separation_cache){0});
    manifold back = checked_manifold(b, a, &a_in_b, MARGIN, &(separation_cache){0});

    assert_int_equal(forth.count, back.count);
    assert_near(lengthf(minusf(forth.normal, normal)), 0, 1e-4);
    assert_near(lengthf(plusf(rotatedf(b_in_a.rotation, back.normal), normal)), 0, 1e-4);

    for (uint32_t i = 0; i < forth.count; i++) {
        assert_near(forth.points[i].separation, -depth, 1e-4);
        assert_near(back.points[i].separation, -depth, 1e-4);
    }

    return forth.count;
}

TEST(every_pair_of_forms_agrees_with_brute_force_in_both_orders)
{
    random_stream stream = {1};
    uint32_t apart = 0, near = 0, overlapping = 0;

    for (uint32_t n = 0; n < CASES_A_PAIR * FORM_COUNT * FORM_COUNT; n++) {
        shape *a = case_shape(n % FORM_COUNT, &stream), *b = case_shape(n / FORM_COUNT % FORM_COUNT, &stream);
        pose b_in_a = case_pose(a, b, random_between(&stream, 0, 1), &stream), a_in_b = inverse_pose(&b_in_a);
        float margin = random_below(&stream, 2) ? MARGIN : 0.3F;

        manifold patch = checked_manifold(a, b, &b_in_a, margin, &(separation_cache){0});
        checked_manifold(b, a, &a_in_b, margin, &(separation_cache){0});

        apart += patch.count == 0;
        near += patch.count > 0 && deepest_of(&patch) > 0;
        overlapping += deepest_of(&patch) < 0;
        shape_release(a);
        shape_release(b);
    }

    assert_that(apart > CASES_A_PAIR && near > CASES_A_PAIR && overlapping > CASES_A_PAIR);
}

TEST(a_cache_follows_shapes_that_tumble_over_each_other)
{
    random_stream stream = {2};
    separation_cache cache = {0}; /* goes on to other shapes too */

    for (uint32_t n = 0; n < CASES_A_PAIR; n++) {
        shape *a = case_shape(n % FORM_COUNT, &stream), *b = case_shape(n / FORM_COUNT % FORM_COUNT, &stream);
        pose b_in_a = case_pose(a, b, 0.5, &stream);
        vec3f turn = case_vector(&stream, 0.02);

        for (int step = 0; step < 30; step++) {
            manifold patch = checked_manifold(a, b, &b_in_a, 1, &cache);
            float shift = (float)(random_between(&stream, -0.004, 0.001) - deepest_of(&patch));

            assert_that(patch.count > 0);
            b_in_a.position = plus_scaledf(b_in_a.position, patch.normal, shift);
            checked_manifold(a, b, &b_in_a, MARGIN, &cache);
            b_in_a.rotation = unit_rotation(joined_rotations(rotation_about(turn), b_in_a.rotation));
        }

        shape_release(a);
        shape_release(b);
    }
}

TEST(a_box_on_a_box_has_four_points_however_it_is_turned)
{
    shape *box = shape_create_box(case_context, (vec3){0.5, 0.5, 0.5}, NULL);
    const float turns[] = {0, 1e-7F, 1e-4F, 0.3F, 0.785398F, 1.570796F};
    const float depths[] = {-0.01F, -1e-7F, 0, 1e-7F, 0.002F, 0.3F};

    for (uint32_t t = 0; t < COUNT_OF(turns); t++) {
        for (uint32_t d = 0; d < COUNT_OF(depths); d++) {
            pose above = {{0, 1 - depths[d], 0}, rotation_about((vec3f){0, turns[t], 0})};
            assert_int_equal(check_both_orders(box, box, above, (vec3f){0, 1, 0}, depths[d]), 4);
        }
    }

    shape_release(box);
}

TEST(the_points_of_a_resting_box_do_not_flicker)
{
    shape *box = shape_create_box(case_context, (vec3){0.5, 0.5, 0.5}, NULL);
    random_stream stream = {3};
    separation_cache cache = {0};
    manifold first = {0};

    for (int step = 0; step < 200; step++) {
        vec3f turn = plusf((vec3f){0, 0.4F, 0}, case_vector(&stream, 1e-5));
        pose above = {plusf((vec3f){0.01F, 1, 0.03F}, case_vector(&stream, 1e-5)), rotation_about(turn)};
        manifold patch = checked_manifold(box, box, &above, MARGIN, &cache);

        first = step == 0 ? patch : first;
        assert_int_equal(patch.count, 4);
        assert_near(lengthf(minusf(patch.normal, (vec3f){0, 1, 0})), 0, 1e-4);

        for (int i = 0; i < 4; i++)
            assert_near(lengthf(minusf(patch.points[i].position, first.points[i].position)), 0, 1e-3);
    }

    shape_release(box);
}

TEST(a_lying_capsule_has_two_points_and_a_crossing_one_has_one)
{
    shape *capsule = shape_create_capsule(case_context, 1, 0.25, NULL);
    shape *box = shape_create_box(case_context, (vec3){0.5, 0.5, 0.5}, NULL);
    quaternion across = rotation_about((vec3f){1, 0, 0});
    vec3f aside = {1, 0, 0};

    assert_int_equal(check_both_orders(box, capsule, (pose){{0.74F, 0.8F, 0}, NO_ROTATION}, aside, 0.01), 2);
    assert_int_equal(check_both_orders(box, capsule, (pose){{0.4F, 0, 0}, NO_ROTATION}, aside, 0.35), 2);
    assert_int_equal(check_both_orders(box, capsule, (pose){{0.76F, 0, 0}, across}, aside, -0.01), 2);
    assert_int_equal(check_both_orders(capsule, capsule, (pose){{0.49F, 1, 0}, NO_ROTATION}, aside, 0.01), 2);
    assert_int_equal(check_both_orders(capsule, capsule, (pose){{0.49F, 0, 0}, across}, aside, 0.01), 1);

    shape_release(capsule);
    shape_release(box);
}

TEST(a_shard_rests_evenly_anywhere_on_a_kilometre_of_ground)
{
    shape *ground = shape_create_box(case_context, (vec3){500, 1, 500}, NULL);
    shape *shard = shape_create_box(case_context, (vec3){0.025, 0.0005, 0.02}, NULL);
    random_stream stream = {4};

    for (int n = 0; n < 200; n++) {
        vec3f place = case_vector(&stream, 499);
        float depth = (float)random_between(&stream, -0.01, 0.002);
        pose lying = {{place.x, 1.0005F - depth, n % 2 ? place.z : place.x},
                      rotation_about((vec3f){0, place.y, 0})};

        assert_int_equal(check_both_orders(ground, shard, lying, (vec3f){0, 1, 0}, depth), 4);
    }

    shape_release(ground);
    shape_release(shard);
}

TEST(the_largest_hulls_agree_with_brute_force)
{
    random_stream stream = {5};
    shape *large = case_round_hull(MOST_HULL_POINTS, 0.5, &stream), *rock = case_shape(FORM_ROCK, &stream);

    assert_int_equal(as_hull(large)->point_count, MOST_HULL_POINTS);

    for (int n = 0; n < 12; n++) {
        pose b_in_a = case_pose(large, rock, 0.7, &stream);
        checked_manifold(large, rock, &b_in_a, 0.3F, &(separation_cache){0});
    }

    /* Centre on centre, all ways out are about as long. */
    pose within = {.rotation = case_rotation(&stream)};
    manifold patch;

    assert_that(collide_convex(large, large, &within, MARGIN, &(separation_cache){0}, &patch));
    assert_near(deepest_of(&patch), brute_gap_along(large, large, &within, widen(patch.normal)), 1e-3);
    assert_that(deepest_of(&patch) > -0.99);

    shape_release(large);
    shape_release(rock);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pair_of_forms_agrees_with_brute_force_in_both_orders),
        cmocka_unit_test(a_cache_follows_shapes_that_tumble_over_each_other),
        cmocka_unit_test(a_box_on_a_box_has_four_points_however_it_is_turned),
        cmocka_unit_test(the_points_of_a_resting_box_do_not_flicker),
        cmocka_unit_test(a_lying_capsule_has_two_points_and_a_crossing_one_has_one),
        cmocka_unit_test(a_shard_rests_evenly_anywhere_on_a_kilometre_of_ground),
        cmocka_unit_test(the_largest_hulls_agree_with_brute_force),
    };

    return RUN_CONVEX_TESTS(tests);
}
