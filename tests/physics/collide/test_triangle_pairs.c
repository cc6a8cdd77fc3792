/* The exact test of two triangles and its filter, against separating axes in integers. */

#include "core/context.h"
#include "physics/collide/triangle_pairs.h"
#include "physics/support/scenes.h"

enum {
    PAIR_COUNT = 20000
};

static bool separates(vec3 axis, const vec3 corners[6])
{
    double low[2] = {INFINITY, INFINITY}, high[2] = {-INFINITY, -INFINITY};

    for (int i = 0; i < 6; i++) {
        low[i / 3] = lesser(low[i / 3], dot(axis, corners[i]));
        high[i / 3] = greater(high[i / 3], dot(axis, corners[i]));
    }

    return high[0] < low[1] || high[1] < low[0];
}

/* The shortest line between two sets is square to none, one or two of the lines between their corners.
   Small integers keep all of this exact. */
static bool meet_by_brute_force(const vec3 corners[6])
{
    for (int i = 0; i < 36; i++) {
        vec3 line = minus(corners[i / 6], corners[i % 6]);

        if (separates(line, corners))
            return false;

        for (int k = 0; k < 6; k++) {
            vec3 edge = minus(corners[k], corners[k / 3 * 3 + (k + 1) % 3]), square = cross(edge, line);

            if (separates(square, corners) || separates(cross(square, edge), corners))
                return false;
        }
    }

    return true;
}

/* Stretching and shearing change no answer, and make the products too long for floats and for doubles. */
static vec3f distorted(vec3 p, double scale)
{
    vec3 sheared = {100003 * p.x + 70001 * p.y, 100019 * p.y - 50021 * p.z, 100043 * p.z + 30011 * p.x};
    return narrow(scaled(sheared, scale));
}

/* Returns the share of the pairs that the filter left undecided. */
static double check_grid(uint32_t width, uint32_t depth, double scale)
{
    rig scene = open_rig(IN_SPACE);
    arena scratch = {.memory = scene.context->memory};
    random_stream stream = {width + depth};
    uint32_t meeting = 0, undecided = 0;
    static bool expected[PAIR_COUNT];
    triangle_batch batch;

    assert_ok(triangle_batch_create(&batch, PAIR_COUNT, &scratch));

    for (uint32_t pair = 0; pair < PAIR_COUNT; pair++) {
        flat_triangle triangles[2];
        vec3 corners[6];

        for (int i = 0; i < 6; i++) {
            corners[i].x = random_below(&stream, width);
            corners[i].y = random_below(&stream, width);
            corners[i].z = random_below(&stream, depth);
            triangles[i / 3].corners[i % 3] = distorted(corners[i], scale);
        }

        expected[pair] = meet_by_brute_force(corners);
        meeting += expected[pair];
        assert_that(triangles_meet(&triangles[pair % 2], &triangles[1 - pair % 2]) == expected[pair]);
        triangle_batch_set(&batch, pair, &triangles[0], &triangles[1]);
    }

    for (int32_t simd = SCREE_SIMD_SCALAR; simd <= SCREE_SIMD_NEON; simd++) {
        uint32_t open = 0;

        if (!simd_is_available(simd))
            continue;

        assert_ok(filter_on_processor(&(processor_filter){NULL, simd}, &batch, &scratch));

        for (uint32_t pair = 0; pair < PAIR_COUNT; pair++) {
            open += batch.verdicts[pair] == TRIANGLES_UNDECIDED;
            assert_that(batch.verdicts[pair] == TRIANGLES_UNDECIDED ||
                        batch.verdicts[pair] == expected[pair]);
        }

        assert_that(simd == SCREE_SIMD_SCALAR || open == undecided);
        undecided = open;
    }

    assert_in_range(meeting, PAIR_COUNT / 10, PAIR_COUNT - PAIR_COUNT / 20);
    arena_destroy(&scratch);
    close_rig(&scene);
    return (double)undecided / PAIR_COUNT;
}

TEST(the_filter_settles_ordinary_pairs)
{
    assert_that(check_grid(90, 90, 0x1p-20) < 0.01);
}

TEST(touching_and_flat_triangles_are_decided_exactly)
{
    assert_that(check_grid(3, 3, 1) > 0.1);
}

TEST(triangles_in_one_plane_are_decided_exactly)
{
    assert_that(check_grid(5, 1, 0x1p-10) == 1);
}

TEST(underflow_misleads_neither)
{
    check_grid(4, 4, 0x1p-66);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_filter_settles_ordinary_pairs),
        cmocka_unit_test(touching_and_flat_triangles_are_decided_exactly),
        cmocka_unit_test(triangles_in_one_plane_are_decided_exactly),
        cmocka_unit_test(underflow_misleads_neither),
    };

    return RUN_TESTS(tests);
}
