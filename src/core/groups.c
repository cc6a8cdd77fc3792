/* Counts each key two places up, so that placing the members leaves the starts where they belong. */

#include "core/groups.h"

#include "core/error.h"

scree_status group_by_key(const uint32_t *keys, uint32_t count, uint32_t key_count, arena *scratch,
                          groups *result)
{
    uint32_t *starts = ARENA_ZEROED(scratch, uint32_t, (uint64_t)key_count + 2);
    TRY_MEMORY(starts);

    for (uint32_t i = 0; i < count; i++)
        if (keys[i] != NO_INDEX)
            starts[keys[i] + 2]++;

    for (uint32_t key = 0; key < key_count; key++)
        starts[key + 2] += starts[key + 1];

    uint32_t *members = ARENA_ARRAY(scratch, uint32_t, starts[key_count + 1]);
    TRY_MEMORY(members);

    for (uint32_t i = 0; i < count; i++)
        if (keys[i] != NO_INDEX)
            members[starts[keys[i] + 1]++] = i;

    *result = (groups){starts, members};
    return SCREE_OK;
}

/* A radix sort, from the lowest digit up. */
scree_status order_by_key(const uint32_t *keys, uint32_t count, arena *scratch, uint32_t **order)
{
    const uint32_t digit_bits = ORDER_KEY_BITS / 3, radix = 1U << digit_bits;
    uint32_t *digits = ARENA_ARRAY(scratch, uint32_t, count);

    TRY_MEMORY(digits);
    TRY_MEMORY(*order = ARENA_ARRAY(scratch, uint32_t, count));

    for (uint32_t i = 0; i < count; i++)
        (*order)[i] = i;

    for (uint32_t shift = 0; shift < ORDER_KEY_BITS; shift += digit_bits) {
        groups sorted;

        for (uint32_t i = 0; i < count; i++)
            digits[i] = (keys[(*order)[i]] >> shift) % radix;

        TRY(group_by_key(digits, count, radix, scratch, &sorted));

        for (uint32_t i = 0; i < count; i++)
            sorted.members[i] = (*order)[sorted.members[i]];

        *order = sorted.members;
    }

    return SCREE_OK;
}
