/* Two triangles meet if and only if an edge of one meets the other. Fifteen orientations tell: six of a
   corner and a plane, and nine of two edges. Each is found with adds and multiplies alone, and counts only
   where it is larger than its error bound (Shewchuk 1997). */

#include "core/lanes.h"
#include "physics/collide/triangle_pairs.h"

/* A little over seven roundings, and more than underflow can lose among coordinates below 2^32. */
#define RELATIVE_ERROR 0x1p-21F
#define ABSOLUTE_ERROR 0x1p-88F

typedef struct point_lanes {
    float_lanes x, y, z;
} point_lanes;

/* The lanes in which an orientation surely has each sign. */
typedef struct sure_signs {
    uint32_t above, below;
} sure_signs;

typedef struct sure_verdicts {
    uint32_t meet, apart;
} sure_verdicts;

static ALWAYS_INLINE point_lanes difference(point_lanes a, point_lanes b)
{
    return (point_lanes){floats_subtract(a.x, b.x), floats_subtract(a.y, b.y), floats_subtract(a.z, b.z)};
}

/* Adds factor * (a b - c d) to a sum, and the size of its terms to another. */
static ALWAYS_INLINE void add_minor(float_lanes sums[2], float_lanes factor, float_lanes ab, float_lanes cd)
{
    sums[0] = floats_add(sums[0], floats_multiply(factor, floats_subtract(ab, cd)));
    sums[1] =
        floats_add(sums[1], floats_multiply(floats_abs(factor), floats_add(floats_abs(ab), floats_abs(cd))));
}

static ALWAYS_INLINE sure_signs signs_of_volume(point_lanes u, point_lanes v, point_lanes w)
{
    float_lanes sums[2] = {floats_all(0), floats_all(0)};

    add_minor(sums, w.x, floats_multiply(u.y, v.z), floats_multiply(u.z, v.y));
    add_minor(sums, w.y, floats_multiply(u.z, v.x), floats_multiply(u.x, v.z));
    add_minor(sums, w.z, floats_multiply(u.x, v.y), floats_multiply(u.y, v.x));

    float_lanes error =
        floats_add(floats_multiply(sums[1], floats_all(RELATIVE_ERROR)), floats_all(ABSOLUTE_ERROR));

    return (sure_signs){mask_bits(floats_less(error, sums[0])),
                        mask_bits(floats_less(sums[0], floats_subtract(floats_all(0), error)))};
}

static ALWAYS_INLINE void find_sides(const point_lanes plane[3], const point_lanes corners[3],
                                     sure_signs sides[3])
{
    point_lanes u = difference(plane[1], plane[0]), v = difference(plane[2], plane[0]);

    for (int i = 0; i < 3; i++)
        sides[i] = signs_of_volume(u, v, difference(corners[i], plane[0]));
}

static ALWAYS_INLINE uint32_t all_alike(sure_signs a, sure_signs b, sure_signs c)
{
    return (a.above & b.above & c.above) | (a.below & b.below & c.below);
}

/* An edge goes through a triangle if it crosses the plane, and passes all three sides the same way. */
static ALWAYS_INLINE void judge_edge(sure_verdicts *sure, sure_signs from, sure_signs to, sure_signs a,
                                     sure_signs b, sure_signs c)
{
    uint32_t crosses = (from.above & to.below) | (from.below & to.above);
    uint32_t goes_by = (a.above | b.above | c.above) & (a.below | b.below | c.below);

    sure->meet |= crosses & all_alike(a, b, c);
    sure->apart &= all_alike(from, to, to) | goes_by;
}

static ALWAYS_INLINE sure_verdicts judge_pairs(const point_lanes a[3], const point_lanes b[3])
{
    sure_signs of_a[3], of_b[3], turns[3][3];
    sure_verdicts sure = {0, (1U << LANES) - 1};

    find_sides(b, a, of_a);
    find_sides(a, b, of_b);

    if ((all_alike(of_a[0], of_a[1], of_a[2]) | all_alike(of_b[0], of_b[1], of_b[2])) == sure.apart)
        return sure;

    for (int i = 0; i < 3; i++)
        for (int k = 0; k < 3; k++)
            turns[i][k] = signs_of_volume(difference(a[(i + 1) % 3], a[i]), difference(b[(k + 1) % 3], b[k]),
                                          difference(b[k], a[i]));

    for (int i = 0; i < 3; i++) {
        judge_edge(&sure, of_a[i], of_a[(i + 1) % 3], turns[i][0], turns[i][1], turns[i][2]);
        judge_edge(&sure, of_b[i], of_b[(i + 1) % 3], turns[0][i], turns[1][i], turns[2][i]);
    }

    sure.apart |= all_alike(of_a[0], of_a[1], of_a[2]) | all_alike(of_b[0], of_b[1], of_b[2]);
    return sure;
}

void KERNEL(filter_triangles)(const triangle_batch *batch, uint32_t first, uint32_t end)
{
    size_t stride = batch->count;

    for (uint32_t column = first; column < end; column += LANES) {
        point_lanes corners[6];

        for (size_t i = 0; i < 6; i++) {
            const float *x = batch->coordinates + 3 * i * stride + column;
            corners[i] = (point_lanes){floats_load(x), floats_load(x + stride), floats_load(x + 2 * stride)};
        }

        sure_verdicts sure = judge_pairs(corners, corners + 3);
        uint32_t open = ~(sure.meet | sure.apart);

        for (uint32_t lane = 0; lane < LANES; lane++)
            batch->verdicts[column + lane] =
                (sure.meet >> lane & 1) * TRIANGLES_MEET + (open >> lane & 1) * TRIANGLES_UNDECIDED;
    }
}
