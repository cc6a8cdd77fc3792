/* The grid's tests that are too long to inline. */

#include "polygon/grid.h"

#include "core/wide.h"

#include <math.h>

bool segment_meets_box(grid_point a, grid_point b, grid_box box)
{
    grid_box around = box_around(a, b);

    if (!boxes_meet(around, box))
        return false;

    /* Only the part of the box near the segment matters, and that part lies within the grid. */
    grid_point low = {max_int(box.min.x, around.min.x), max_int(box.min.y, around.min.y)};
    grid_point high = {min_int(box.max.x, around.max.x), min_int(box.max.y, around.max.y)};

    bool rising = (b.x > a.x) == (b.y > a.y);
    int64_t one_side = orientation(a, b, rising ? (grid_point){low.x, high.y} : low);
    int64_t other_side = orientation(a, b, rising ? (grid_point){high.x, low.y} : high);

    return !(one_side > 0 && other_side > 0) && !(one_side < 0 && other_side < 0);
}

/* Rounds from + (to - from) * part / whole, halves going up. `fraction` is part / whole in doubles. */
static int32_t interpolate(int32_t from, int32_t to, uint64_t part, uint64_t whole, double fraction)
{
    /* The estimate is below 2^31 and went through four roundings, so it errs by under 2^-20. */
    const double doubt = 0x1p-18;

    uint64_t span = (uint64_t)magnitude((int64_t)to - from);
    double estimate = (double)(int64_t)span * fraction;
    int64_t steps = (int64_t)estimate;
    double past_half = estimate - (double)steps - 0.5;

    if (fabs(past_half) < doubt) {
        int order = wide_compare(wide_product(2 * span, part), wide_product(2 * (uint64_t)steps + 1, whole));
        steps += order > 0 || (order == 0 && to > from);
    } else {
        steps += past_half > 0;
    }

    return (int32_t)(from + steps * (2 * (to > from) - 1));
}

grid_point crossing_pixel(grid_point a, grid_point b, int64_t a_side, int64_t b_side)
{
    uint64_t part = (uint64_t)magnitude(a_side);
    uint64_t whole = part + (uint64_t)magnitude(b_side);
    double fraction = (double)magnitude(a_side) / (double)whole;

    return (grid_point){interpolate(a.x, b.x, part, whole, fraction),
                        interpolate(a.y, b.y, part, whole, fraction)};
}
