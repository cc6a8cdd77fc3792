/* Exact planes and vertices, against plain wide arithmetic. */

#include "brush/exact/vertex.h"
#include "support/long_integer.h"
#include "support/test.h"

/* A normal and an offset; or a point, and what its coordinates are to be divided by. */
typedef struct long_four {
    long_integer parts[4];
} long_four;

static arena open_arena(void)
{
    return (arena){.memory = heap_open(&(scree_context_desc){0})};
}

static void close_arena(arena *scratch)
{
    heap *memory = scratch->memory;

    arena_destroy(scratch);
    heap_close(memory);
}

static long_four integers_of(const exact_plane *plane)
{
    plane_integers integers;

    plane_get_integers(plane, &integers);
    return (long_four){{long_from_big(integers.normal.x), long_from_big(integers.normal.y),
                        long_from_big(integers.normal.z), long_from_big(integers.offset)}};
}

static long_four long_point(fine_point p)
{
    return (long_four){
        {long_from_word(p.x), long_from_word(p.y), long_from_word(p.z), long_from_word(FINE_STEPS)}};
}

static int true_side(const long_four *point, const exact_plane *plane)
{
    long_four integers = integers_of(plane);
    long_integer reach = {0};

    for (int i = 0; i < 3; i++)
        reach = long_sum(reach, long_product(integers.parts[i], point->parts[i]));

    return long_compare(reach, long_product(integers.parts[3], point->parts[3])) * long_sign(point->parts[3]);
}

/* Of the normals, with the offsets in place of one column unless that is 3. */
static long_integer determinant(const long_four rows[3], int replaced)
{
    int x = replaced == 0 ? 3 : 0, y = replaced == 1 ? 3 : 1, z = replaced == 2 ? 3 : 2;
    long_integer sum = {0};

    for (int i = 0; i < 3; i++) {
        const long_integer *a = rows[i].parts, *b = rows[(i + 1) % 3].parts, *c = rows[(i + 2) % 3].parts;
        sum = long_sum(
            sum, long_product(a[x], long_difference(long_product(b[y], c[z]), long_product(b[z], c[y]))));
    }

    return sum;
}

static long_four true_vertex(const exact_plane *a, const exact_plane *b, const exact_plane *c)
{
    const long_four rows[3] = {integers_of(a), integers_of(b), integers_of(c)};
    return (long_four){
        {determinant(rows, 0), determinant(rows, 1), determinant(rows, 2), determinant(rows, 3)}};
}

/* Each coordinate is a multiple of `step`, up to 2^bits of them either way. */
static fine_point random_point(random_stream *random, int64_t step, uint32_t bits)
{
    int64_t parts[3];

    for (int i = 0; i < 3; i++)
        parts[i] = ((int64_t)(random_bits(random) >> (63 - bits)) - ((int64_t)1 << bits)) * step;

    return (fine_point){parts[0], parts[1], parts[2]};
}

static fine_point random_point_for_trial(random_stream *random, uint32_t trial)
{
    return trial % 2 ? random_point(random, FINE_STEPS, 1 + trial / 2 % 24)
                     : random_point(random, 1, 2 + trial / 2 % 56);
}

TEST(doubles_round_to_ten_places)
{
    assert_int_equal(to_fine_steps(0.1 + 0.2), to_fine_steps(0.3));
    assert_int_equal(to_fine_steps(-1.25), -12500000000);
    assert_int_equal(to_fine_steps(4e-11), 0);
    assert_int_equal(to_fine_steps(-6e-11), -1);
    assert_int_equal(to_fine_steps(SCREE_LEVEL_LIMIT - 0x1p-10), SCREE_LEVEL_LIMIT * FINE_STEPS - 9765625);
}

TEST(a_plane_holds_its_three_points_and_is_the_same_from_any_of_them)
{
    arena scratch = open_arena();
    random_stream random = {1};

    for (uint32_t trial = 0; trial < 2000; trial++) {
        fine_point p[3];
        exact_plane plane, same, reversed;

        for (int i = 0; i < 3; i++)
            p[i] = random_point_for_trial(&random, trial);

        vec3 u = {(double)(p[1].x - p[0].x), (double)(p[1].y - p[0].y), (double)(p[1].z - p[0].z)};
        vec3 v = {(double)(p[2].x - p[0].x), (double)(p[2].y - p[0].y), (double)(p[2].z - p[0].z)};

        if (plane_through_points(p[0], p[1], p[2], &scratch, &plane) != SCREE_OK) {
            assert_near(length_of(cross(u, v)), 0, 0);
            continue;
        }

        assert_ok(plane_through_points(p[1], p[2], p[0], &scratch, &same));
        assert_ok(plane_through_points(p[2], p[1], p[0], &scratch, &reversed));
        assert_int_equal(planes_coincide(&plane, &same), 1);
        assert_int_equal(planes_coincide(&plane, &reversed), -1);
        assert_near(dot(plane_rounded(&plane).normal, unit(cross(u, v))), 1, 1e-9);

        for (int i = 0; i < 3; i++) {
            long_four point = long_point(p[i]);
            assert_int_equal(true_side(&point, &plane), 0);
        }
    }

    close_arena(&scratch);
}

TEST(every_way_to_a_plane_gives_the_same_one)
{
    const scree_decimal decimals[9] = {
        {15, 1}, {0, 0}, {0, 7}, {0, 0}, {750, 3}, {0, 0}, {0, 18}, {0, 0}, {500000000000000000, 18}};
    plane_integers multiple = {{big_from_word(14), big_from_word(28), big_from_word(42)}, big_from_word(21)};
    arena scratch = open_arena();
    exact_plane planes[5];

    assert_ok(plane_from_words(2, 4, 6, 3, &scratch, &planes[0]));
    assert_ok(plane_from_integers(&multiple, &scratch, &planes[1]));
    assert_ok(plane_from_doubles((scree_plane){{0.1, 0.2, 0.3}, 0.15}, &scratch, &planes[2]));
    assert_ok(plane_through_decimals(decimals, &scratch, &planes[3]));
    assert_ok(plane_from_words(2, 4, 6, 5, &scratch, &planes[4]));

    for (int i = 1; i < 5; i++)
        assert_int_equal(planes_coincide(&planes[0], &planes[i]), i < 4);

    planes[0] = dyadic_plane(1, -1, 2.125);
    assert_ok(plane_across_axis(1, 1, to_fine_steps(2.125), &scratch, &planes[1]));
    assert_int_equal(planes_coincide(&planes[0], &planes[1]), -1);
    close_arena(&scratch);
}

TEST(planes_that_differ_beyond_a_double_do_not_coincide)
{
    const int64_t large = (int64_t)1 << 62;
    arena scratch = open_arena();
    exact_plane plane, other;

    assert_ok(plane_from_words(large + 1, large, 0, 0, &scratch, &plane));
    assert_ok(plane_from_words(large + 3, large, 0, 0, &scratch, &other));
    assert_int_equal(planes_coincide(&plane, &other), 0);
    assert_int_equal(plane_from_words(0, 0, 0, 1, &scratch, &plane), SCREE_BAD_DATA);
    close_arena(&scratch);
}

static long_four transformed(const fine_transform *transform, fine_point p)
{
    long_four given = long_point(p), result = {0};

    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            result.parts[row] =
                long_sum(result.parts[row],
                         long_product(long_from_word(transform->rows[row][column]), given.parts[column]));

    result.parts[3] = long_product(given.parts[3], given.parts[3]);
    return result;
}

TEST(a_transformed_plane_keeps_each_point_on_its_side)
{
    arena scratch = open_arena();
    random_stream random = {2};

    for (uint32_t trial = 0; trial < 300; trial++) {
        fine_transform transform;
        fine_point p[4];
        exact_plane plane, moved;

        for (int row = 0; row < 3; row++) {
            fine_point factors =
                trial % 2 ? random_point(&random, 1, 44) : random_point(&random, FINE_STEPS / 8, 9);

            transform.rows[row][0] = factors.x;
            transform.rows[row][1] = factors.y;
            transform.rows[row][2] = factors.z;
            transform.rows[row][3] = random_point(&random, trial % 2 ? 1 : FINE_STEPS, 20).x;
        }

        for (int i = 0; i < 4; i++)
            p[i] = random_point(&random, 1, 20 + trial % 26);

        assert_ok(plane_through_points(p[0], p[1], p[2], &scratch, &plane));
        assert_ok(plane_transformed(&plane, &transform, &scratch, &moved));

        for (int i = 0; i < 4; i++) {
            long_four before = long_point(p[i]), after = transformed(&transform, p[i]);
            assert_int_equal(true_side(&after, &moved), true_side(&before, &plane));
        }
    }

    close_arena(&scratch);
}

/* A point with a denominator of its own, through which planes of any size can be laid. */
typedef struct meeting_point {
    big3 scaled;
    big denominator;
} meeting_point;

static meeting_point random_meeting_point(random_stream *random, uint32_t trial)
{
    const int64_t denominators[] = {1, 32, 3, FINE_STEPS, 1 << 21, 64};
    int64_t denominator = denominators[trial % COUNT_OF(denominators)];
    fine_point p = random_point(random, 1, highest_bit((uint64_t)denominator) + random_below(random, 24));

    return (meeting_point){{big_from_word(p.x), big_from_word(p.y), big_from_word(p.z)},
                           big_from_word(denominator)};
}

/* Its normal differs from `usual` in the lowest bits, and its offset misses the point by `miss`. */
static exact_plane plane_near(const meeting_point *point, const big3 *usual, uint32_t bits, int64_t miss,
                              random_stream *random, arena *scratch)
{
    big3 change, normal;
    exact_plane plane;

    change.x = random_big(random, bits);
    change.y = random_big(random, random_below(random, bits + 1));
    change.z = random_big(random, random_below(random, bits + 1));
    normal = big3_subtract(usual, &change);

    big reach = big3_dot(&normal, &point->scaled), missed = big_from_word(miss);
    plane_integers integers = {big3_scale(&normal, &point->denominator), big_add(&reach, &missed)};

    assert_ok(plane_from_integers(&integers, scratch, &plane));
    return plane;
}

/* To the nearest multiple of 2^-20, halves up, and then to a float. Found by bisection. */
static float truly_rounded(long_integer scaled, long_integer denominator)
{
    long_integer half_steps =
        long_product(scaled, long_from_word(long_sign(denominator) * ((int64_t)1 << 21)));
    int64_t low = -((int64_t)1 << 45), high = (int64_t)1 << 45;

    while (high - low > 1) {
        int64_t middle = low + (high - low) / 2;
        long_integer threshold = long_product(long_from_word(2 * middle - 1), long_magnitude(denominator));

        *(long_compare(half_steps, threshold) >= 0 ? &low : &high) = middle;
    }

    return (float)((double)low * 0x1p-20);
}

static void check_vertex(const exact_vertex *vertex, const long_four *truth)
{
    vec3 rounded = widen(vertex_rounded(vertex));
    long_four own = true_vertex(vertex->planes[0], vertex->planes[1], vertex->planes[2]);

    assert_int_equal(long_sign(own.parts[3]), 1);

    for (int axis = 0; axis < 3; axis++)
        assert_near(component(rounded, axis), truly_rounded(truth->parts[axis], truth->parts[3]), 0);
}

/* The planes run from a few bits to the most, and half of the time are all but parallel. */
TEST(a_vertex_knows_its_side_of_planes_that_meet_or_barely_miss_it)
{
    const uint32_t lengths[] = {2, 5, 9, 14, 19, 26, 40, 52, 70, 130, 310};
    arena scratch = open_arena();
    random_stream random = {3};
    uint32_t counts[3] = {0};

    for (uint32_t trial = 0; trial < 3000; trial++) {
        uint32_t bits = lengths[trial % COUNT_OF(lengths)];
        meeting_point point = random_meeting_point(&random, trial);
        big3 usual = {0};
        exact_plane planes[3];
        exact_vertex vertex;

        if (random_below(&random, 2)) {
            usual.y = random_big(&random, bits);
            usual.z = random_big(&random, bits);
            bits = 1 + random_below(&random, bits);
        }

        for (int i = 0; i < 3; i++)
            planes[i] = plane_near(&point, &usual, bits, 0, &random, &scratch);

        long_four truth = true_vertex(&planes[0], &planes[1], &planes[2]);

        if (long_sign(truth.parts[3]) == 0)
            continue;

        vertex_from_planes(&planes[0], &planes[1], &planes[2], &vertex);
        check_vertex(&vertex, &truth);

        for (int64_t i = 0; i < 9; i++) {
            uint32_t own_bits = i < 6 ? bits : lengths[random_below(&random, COUNT_OF(lengths))];
            exact_plane plane = plane_near(&point, &usual, own_bits, i % 3 - 1, &random, &scratch);
            int side = true_side(&truth, &plane);

            assert_int_equal(side, 1 - i % 3);
            assert_int_equal(vertex_side(&vertex, &plane), side);
            counts[side + 1]++;
        }

        arena_reset(&scratch);
    }

    assert_true(counts[0] > 6000 && counts[1] > 6000 && counts[2] > 6000);
    close_arena(&scratch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(doubles_round_to_ten_places),
        cmocka_unit_test(a_plane_holds_its_three_points_and_is_the_same_from_any_of_them),
        cmocka_unit_test(every_way_to_a_plane_gives_the_same_one),
        cmocka_unit_test(planes_that_differ_beyond_a_double_do_not_coincide),
        cmocka_unit_test(a_transformed_plane_keeps_each_point_on_its_side),
        cmocka_unit_test(a_vertex_knows_its_side_of_planes_that_meet_or_barely_miss_it),
    };

    return RUN_TESTS(tests);
}
