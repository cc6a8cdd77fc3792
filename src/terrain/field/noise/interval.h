/* Intervals, which bound a field over a box. They ignore rounding, so whoever decides by one leaves a margin.
 */

#ifndef TERRAIN_FIELD_NOISE_INTERVAL_H
#define TERRAIN_FIELD_NOISE_INTERVAL_H

#include "core/vector.h"
#include "terrain/samples/block.h"

typedef struct interval {
    double low, high;
} interval;

static inline interval interval_between(double a, double b)
{
    return (interval){lesser(a, b), greater(a, b)};
}

static inline interval interval_sum(interval a, interval b)
{
    return (interval){a.low + b.low, a.high + b.high};
}

static inline interval interval_linear(interval a, double factor, double term)
{
    return interval_between(a.low * factor + term, a.high * factor + term);
}

static inline interval interval_product(interval a, interval b)
{
    interval low = interval_linear(a, b.low, 0), high = interval_linear(a, b.high, 0);

    return (interval){lesser(low.low, high.low), greater(low.high, high.high)};
}

static inline interval interval_abs(interval a)
{
    return (interval){greater(0, greater(a.low, -a.high)), greater(-a.low, a.high)};
}

static inline interval interval_max(interval a, interval b)
{
    return (interval){greater(a.low, b.low), greater(a.high, b.high)};
}

static inline interval interval_clamp(interval a, double low, double high)
{
    return (interval){lesser(greater(a.low, low), high), lesser(greater(a.high, low), high)};
}

static inline interval interval_along(const cell_box *box, int axis)
{
    return (interval){box->min[axis], box->max[axis]};
}

/* Of a vector whose parts lie in these. */
static inline interval interval_length(const interval parts[3])
{
    interval squared = {0, 0};

    for (int axis = 0; axis < 3; axis++)
        squared =
            interval_sum(squared, interval_product(interval_abs(parts[axis]), interval_abs(parts[axis])));

    return (interval){sqrt(squared.low), sqrt(squared.high)};
}

/* The heights of a box's samples: their y, or their distance from the origin. */
static inline interval interval_height(const cell_box *box, bool is_round)
{
    interval parts[3] = {interval_along(box, 0), interval_along(box, 1), interval_along(box, 2)};

    return is_round ? interval_length(parts) : parts[1];
}

/* `rounding` is more than the error of a field's floats, where the field is near zero. */
static inline contents contents_of(interval distance, double rounding)
{
    if (distance.low > rounding)
        return ALL_AIR;

    return distance.high < -rounding ? ALL_SOLID : MAYBE_BOTH;
}

#endif
