/* The grid's exact tests, against plain arithmetic in 128 bits. */

#include "support/test.h"

#include "core/random.h"
#include "polygon/grid.h"

__extension__ typedef __int128 huge;

static grid_point random_point(random_stream *random, int32_t extent)
{
    int64_t x = random_below(random, 2 * (uint32_t)extent + 1);
    int64_t y = random_below(random, 2 * (uint32_t)extent + 1);

    return (grid_point){(int32_t)(x - extent), (int32_t)(y - extent)};
}

/* from + (to - from) * part / whole, with halves going up. */
static int32_t rounded_exactly(int32_t from, int32_t to, huge part, huge whole)
{
    huge doubled = 2 * ((huge)to - from) * part + whole;
    return from + (int32_t)(doubled / (2 * whole) - (doubled % (2 * whole) < 0));
}

static void check_crossings(int32_t extent, int32_t scale)
{
    random_stream random = {(uint64_t)extent};
    uint32_t crossing_count = 0;

    for (int i = 0; i < 100000; i++) {
        grid_point ends[4];

        for (size_t j = 0; j < COUNT_OF(ends); j++) {
            ends[j] = random_point(&random, extent);
            ends[j] = (grid_point){ends[j].x * scale, ends[j].y * scale};
        }

        grid_point a = ends[0], b = ends[1], p = ends[2], q = ends[3];

        if (!segments_cross(a, b, p, q))
            continue;

        int64_t a_side = orientation(p, q, a), b_side = orientation(p, q, b);
        huge part = magnitude(a_side), whole = part + magnitude(b_side);
        grid_point pixel = crossing_pixel(a, b, a_side, b_side);

        assert_int_equal(pixel.x, rounded_exactly(a.x, b.x, part, whole));
        assert_int_equal(pixel.y, rounded_exactly(a.y, b.y, part, whole));
        assert_that(same_point(pixel, crossing_pixel(q, p, orientation(a, b, q), orientation(a, b, p))));
        assert_that(point_precedes(&a, &b) ? segment_meets_pixel(a, b, pixel)
                                           : segment_meets_pixel(b, a, pixel));
        crossing_count++;
    }

    assert_that(crossing_count > 5000);
}

TEST(a_crossing_rounds_to_the_pixel_that_holds_it)
{
    check_crossings(3, 1);
    check_crossings(1000, 1);
    check_crossings(GRID_EXTENT - 1, 1);
}

TEST(halves_round_up_however_far_from_the_origin)
{
    check_crossings(3, (GRID_EXTENT - 1) / 3);
}

/* Walks the segment in steps so fine that it stops on every border of a pixel and between any two. */
static bool walk_meets_pixel(grid_point a, grid_point b, grid_point pixel)
{
    const int steps = 4 * max_int(1, b.x - a.x) * max_int(1, (int32_t)magnitude(b.y - a.y));

    for (int i = 0; i <= steps; i++)
        if (same_point(pixel, (grid_point){rounded_exactly(a.x, b.x, i, steps),
                                           rounded_exactly(a.y, b.y, i, steps)}))
            return true;

    return false;
}

TEST(a_segment_meets_just_the_pixels_that_its_points_round_to)
{
    random_stream random = {1};

    for (int i = 0; i < 50000; i++) {
        grid_point a = random_point(&random, 4), b = random_point(&random, 4),
                   pixel = random_point(&random, 4);

        if (point_precedes(&a, &b))
            assert_int_equal(segment_meets_pixel(a, b, pixel), walk_meets_pixel(a, b, pixel));
    }
}

TEST(rounding_takes_halves_up_on_both_sides_of_zero)
{
    assert_int_equal(round_to_grid(2.5), 3);
    assert_int_equal(round_to_grid(-2.5), -2);
    assert_int_equal(round_to_grid(-2.51), -3);
    assert_int_equal(round_to_grid(GRID_EXTENT - 1.0), GRID_EXTENT - 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crossing_rounds_to_the_pixel_that_holds_it),
        cmocka_unit_test(halves_round_up_however_far_from_the_origin),
        cmocka_unit_test(a_segment_meets_just_the_pixels_that_its_points_round_to),
        cmocka_unit_test(rounding_takes_halves_up_on_both_sides_of_zero),
    };

    return RUN_TESTS(tests);
}
