/* Rays, casts and overlaps of convex shapes, against brute force. */

#include "physics/convex/convex.h"
#include "physics/support/convex_cases.h"

enum {
    CASES_A_PAIR = 40,
    CASE_COUNT = CASES_A_PAIR * FORM_COUNT * FORM_COUNT,
};

#define TOLERANCE 2e-5

static const round_shape speck = {.base.kind = SHAPE_SPHERE};

static pose moved_by(pose start, vec3f path, double share)
{
    return (pose){narrow(plus(widen(start.position), scaled(widen(path), share))), start.rotation};
}

/* The distance is a convex function of the share, so a golden-section search finds its least. */
static double least_distance_on_path(const shape *a, const shape *b, pose start, vec3f path)
{
    double low = 0, high = 1, best = 0.381966;
    pose at = moved_by(start, path, best);
    double least = brute_distance(a, b, &at);

    for (int step = 0; step < 26 && least < 10 * (high - low) * lengthf(path); step++) {
        double tried = best + 0.381966 * ((high - best > best - low ? high : low) - best);

        at = moved_by(start, path, tried);
        double distance = brute_distance(a, b, &at), beaten = distance < least ? best : tried;

        best = distance < least ? tried : best;
        least = lesser(distance, least);
        *(beaten < best ? &low : &high) = beaten;
    }

    return least;
}

/* It went into the plane of its normal, which has all of A behind it, so it met nothing earlier. */
static void check_hit(const shape *a, const shape *b, pose start, vec3f path, const cast_hit *hit,
                      double least, double most)
{
    pose stopped = moved_by(start, path, hit->share);

    assert_that(hit->share >= 0 && hit->share <= 1);

    if (squared_lengthf(hit->normal) == 0) {
        assert_that(hit->share == 0 && brute_distance(a, b, &start) < TOLERANCE);
        return;
    }

    assert_near(lengthf(hit->normal), 1, 1e-6);
    assert_that(dotf(hit->normal, path) < 1e-6); /* a tangent counts */
    assert_that(brute_gap_along(a, b, &stopped, widen(hit->normal)) > (hit->share > 0 ? least : -TOLERANCE));
    assert_that(brute_distance(a, b, &stopped) < most);
    assert_near(brute_distance_to_point(a, hit->point), 0, most);
}

TEST(overlaps_agree_with_brute_force_in_both_orders)
{
    random_stream stream = {1};
    uint32_t overlapping = 0;

    for (uint32_t n = 0; n < CASE_COUNT; n++) {
        shape *a = case_shape(n % FORM_COUNT, &stream), *b = case_shape(n / FORM_COUNT % FORM_COUNT, &stream);
        pose b_in_a = case_pose(a, b, 0.6, &stream), a_in_b = inverse_pose(&b_in_a);
        double distance = brute_distance(a, b, &b_in_a);

        if (fabs(distance) > TOLERANCE) {
            assert_int_equal(convex_shapes_overlap(a, b, &b_in_a), distance < 0);
            assert_int_equal(convex_shapes_overlap(b, a, &a_in_b), distance < 0);
        }

        overlapping += distance < 0;
        shape_release(a);
        shape_release(b);
    }

    assert_in_range(overlapping, CASE_COUNT / 5, CASE_COUNT * 4 / 5);
}

TEST(rays_stop_at_the_surface_or_stay_outside)
{
    random_stream stream = {2};
    uint32_t hits = 0;

    for (uint32_t n = 0; n < CASE_COUNT; n++) {
        shape *a = case_shape(n % FORM_COUNT, &stream);
        pose from = case_pose(a, &speck.base, 0.8, &stream), to = case_pose(a, &speck.base, 0.3, &stream);
        vec3f path = scaledf(minusf(to.position, from.position), (float)random_below(&stream, 8) / 4);
        cast_hit hit;

        if (n % 5 == 0)
            path.x = path.z = 0;

        if (convex_cast_ray(a, from.position, path, &hit)) {
            check_hit(a, &speck.base, from, path, &hit, -TOLERANCE, 1e-3);
            hits++;
        } else {
            assert_that(least_distance_on_path(a, &speck.base, from, path) > -TOLERANCE);
        }

        shape_release(a);
    }

    assert_in_range(hits, CASE_COUNT / 5, CASE_COUNT * 4 / 5);
}

TEST(casts_stop_within_a_millimetre_or_stay_apart)
{
    random_stream stream = {3};
    uint32_t hits = 0;

    for (uint32_t n = 0; n < CASE_COUNT / 2; n++) {
        shape *a = case_shape(n % FORM_COUNT, &stream), *b = case_shape(n / FORM_COUNT % FORM_COUNT, &stream);
        pose from = case_pose(a, b, 2, &stream), to = case_pose(a, b, 0.8, &stream);
        vec3f path = scaledf(minusf(to.position, from.position), (float)random_below(&stream, 12) / 4);
        cast_hit hit;

        if (convex_cast_shape(a, b, &from, path, &hit)) {
            check_hit(a, b, from, path, &hit, 2e-4, 1e-3);
            hits++;
        } else {
            assert_that(least_distance_on_path(a, b, from, path) > -TOLERANCE);
        }

        shape_release(a);
        shape_release(b);
    }

    assert_in_range(hits, CASE_COUNT / 10, CASE_COUNT * 4 / 10);
}

TEST(a_ball_from_afar_hits_a_thin_plate)
{
    shape *plate = shape_create_box(case_context, (vec3){1, 1, 0.0005}, NULL);
    cast_hit hit;

    assert_that(convex_cast_ball(plate, (ball){{0.5F, 0, 500}, 0.01F}, (vec3f){0, 0, -1000}, &hit));
    assert_near(500 - 1000.0 * hit.share, 0.0105 + 0.0005, 0.0004);
    assert_near(lengthf(minusf(hit.point, (vec3f){0.5F, 0, 0.0005F})), 0, 1e-6);
    assert_near(hit.normal.z, 1, 1e-6);
    shape_release(plate);
}

TEST(a_shape_that_was_stopped_can_slide_or_leave_but_not_go_on)
{
    shape *box = shape_create_box(case_context, (vec3){0.5, 0.5, 0.5}, NULL);
    pose stopped = {{0, 1.0005F, 0}, rotation_about((vec3f){0, 1, 0})};
    cast_hit hit;

    assert_false(convex_cast_shape(box, box, &stopped, (vec3f){3, 0, 1}, &hit));
    assert_false(convex_cast_shape(box, box, &stopped, (vec3f){0, 1, 0}, &hit));
    assert_true(convex_cast_shape(box, box, &stopped, (vec3f){1, -0.01F, 0}, &hit));
    assert_near(hit.share, 0, 0);
    assert_near(hit.normal.y, 1, 1e-6);
    shape_release(box);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(overlaps_agree_with_brute_force_in_both_orders),
        cmocka_unit_test(rays_stop_at_the_surface_or_stay_outside),
        cmocka_unit_test(casts_stop_within_a_millimetre_or_stay_apart),
        cmocka_unit_test(a_ball_from_afar_hits_a_thin_plate),
        cmocka_unit_test(a_shape_that_was_stopped_can_slide_or_leave_but_not_go_on),
    };

    return RUN_CONVEX_TESTS(tests);
}
