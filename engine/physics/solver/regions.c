/* Halves the bodies again and again, at their mean along the axis on which they are spread the most. */

#include "physics/solver/regions.h"

#include "core/error.h"

/* Smaller regions would leave bundles half empty, and put many contacts on the border. */
enum {
    LEAST_REGION_SIZE = 320
};

static int widest_axis(const region_item *items, uint32_t count, double *mean)
{
    vec3 sum = {0}, squares = {0};

    for (uint32_t i = 0; i < count; i++) {
        vec3 away = widen(minusf(items[i].at, items[0].at));

        sum = plus(sum, away);
        squares = plus(squares, (vec3){away.x * away.x, away.y * away.y, away.z * away.z});
    }

    vec3 center = scaled(sum, 1.0 / count);
    vec3 spread = minus(squares, (vec3){sum.x * center.x, sum.y * center.y, sum.z * center.z});
    int axis = spread.y > spread.x;

    if (spread.z > component(spread, axis))
        axis = 2;

    *mean = component(plus(widen(items[0].at), center), axis);
    return axis;
}

/* Returns the size of the first half. */
static uint32_t halve(region_item *items, uint32_t count, region_item *spare)
{
    uint32_t below = 0, above = 0;
    double mean = 0;
    int axis = count > 0 ? widest_axis(items, count, &mean) : 0;

    for (uint32_t i = 0; i < count; i++) {
        region_item item = items[i];
        bool is_below = component(widen(item.at), axis) < mean;

        items[below] = spare[above] = item;
        below += is_below;
        above += !is_below;
    }

    memcpy(items + below, spare, above * sizeof(region_item));

    /* A few stragglers far away must not leave all the rest to one job. */
    return below < count / 8 || above < count / 8 ? count / 2 : below;
}

scree_status split_into_regions(region_item *items, uint32_t count, arena *scratch,
                                uint32_t starts[MOST_REGIONS + 1], uint32_t *region_count)
{
    region_item *spare = ARENA_ARRAY(scratch, region_item, count);
    uint32_t regions = 1;

    TRY_MEMORY(spare);

    while (regions < MOST_REGIONS && count / regions >= 2 * LEAST_REGION_SIZE)
        regions *= 2;

    starts[0] = 0;
    starts[regions] = count;

    for (uint32_t span = regions; span > 1; span /= 2)
        for (uint32_t i = 0; i < regions; i += span)
            starts[i + span / 2] = starts[i] + halve(items + starts[i], starts[i + span] - starts[i], spare);

    *region_count = regions;
    return SCREE_OK;
}
