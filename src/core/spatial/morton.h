/* Ordering points along Morton's curve, so that neighbours in space tend to be neighbours in memory. */

#ifndef CORE_SPATIAL_MORTON_H
#define CORE_SPATIAL_MORTON_H

#include "core/arena.h"
#include "core/vector.h"

/* Along each axis. */
enum {
    MORTON_BITS = 10,
    MORTON_STEPS = 1 << MORTON_BITS
};

/* Puts two zeros between each two bits of a step's number. */
static inline uint32_t spread_bits(double steps)
{
    uint32_t bits = (uint32_t)lesser(greater(steps, 0), MORTON_STEPS - 1);

    bits = (bits | bits << 16) & 0x030000FF;
    bits = (bits | bits << 8) & 0x0300F00F;
    bits = (bits | bits << 4) & 0x030C30C3;
    return (bits | bits << 2) & 0x09249249;
}

static inline uint32_t morton_code(vec3 steps)
{
    return spread_bits(steps.x) | spread_bits(steps.y) << 1 | spread_bits(steps.z) << 2;
}

/* The indices of the points in that order, 1,024 steps to the longest side of `bounds`, which holds them all.
   Points in one step keep their order. */
scree_status morton_order(const vec3 *points, uint32_t count, scree_box bounds, arena *scratch,
                          uint32_t **order);

#endif
