/* A radix sort of the interleaved coordinates, ten bits at a time. */

#include "core/morton.h"

#include "core/error.h"
#include "core/groups.h"

enum {
    AXIS_BITS = 10,
    STEP_COUNT = 1 << AXIS_BITS
};

/* Puts two zeros between each two of the ten bits. */
static uint32_t spread(double steps)
{
    uint32_t bits = (uint32_t)lesser(greater(steps, 0), STEP_COUNT - 1);

    bits = (bits | bits << 16) & 0x030000FF;
    bits = (bits | bits << 8) & 0x0300F00F;
    bits = (bits | bits << 4) & 0x030C30C3;
    return (bits | bits << 2) & 0x09249249;
}

scree_status morton_order(const vec3 *points, uint32_t count, scree_box bounds, arena *scratch,
                          uint32_t **order)
{
    double width = largest_magnitude(box_size(bounds));
    double scale = width > 0 ? STEP_COUNT / width : 0;
    uint32_t *codes = ARENA_ARRAY(scratch, uint32_t, count), *digits = ARENA_ARRAY(scratch, uint32_t, count);

    TRY_MEMORY(codes);
    TRY_MEMORY(digits);
    TRY_MEMORY(*order = ARENA_ARRAY(scratch, uint32_t, count));

    for (uint32_t i = 0; i < count; i++) {
        vec3 steps = scaled(minus(points[i], bounds.min), scale);

        codes[i] = spread(steps.x) | spread(steps.y) << 1 | spread(steps.z) << 2;
        (*order)[i] = i;
    }

    for (uint32_t shift = 0; shift < 3 * AXIS_BITS; shift += AXIS_BITS) {
        groups sorted;

        for (uint32_t i = 0; i < count; i++)
            digits[i] = (codes[(*order)[i]] >> shift) % STEP_COUNT;

        TRY(group_by_key(digits, count, STEP_COUNT, scratch, &sorted));

        for (uint32_t i = 0; i < count; i++)
            sorted.members[i] = (*order)[sorted.members[i]];

        *order = sorted.members;
    }

    return SCREE_OK;
}
