/* A radix sort of the interleaved coordinates, ten bits at a time. */

#include "core/morton.h"

#include "core/error.h"
#include "core/groups.h"

scree_status morton_order(const vec3 *points, uint32_t count, scree_box bounds, arena *scratch,
                          uint32_t **order)
{
    double width = largest_magnitude(box_size(bounds));
    double scale = width > 0 ? MORTON_STEPS / width : 0;
    uint32_t *codes = ARENA_ARRAY(scratch, uint32_t, count), *digits = ARENA_ARRAY(scratch, uint32_t, count);

    TRY_MEMORY(codes);
    TRY_MEMORY(digits);
    TRY_MEMORY(*order = ARENA_ARRAY(scratch, uint32_t, count));

    for (uint32_t i = 0; i < count; i++) {
        vec3 steps = scaled(minus(points[i], bounds.min), scale);

        codes[i] = morton_code(steps);
        (*order)[i] = i;
    }

    for (uint32_t shift = 0; shift < 3 * MORTON_BITS; shift += MORTON_BITS) {
        groups sorted;

        for (uint32_t i = 0; i < count; i++)
            digits[i] = (codes[(*order)[i]] >> shift) % MORTON_STEPS;

        TRY(group_by_key(digits, count, MORTON_STEPS, scratch, &sorted));

        for (uint32_t i = 0; i < count; i++)
            sorted.members[i] = (*order)[sorted.members[i]];

        *order = sorted.members;
    }

    return SCREE_OK;
}
