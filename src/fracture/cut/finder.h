/* Finding an item by its key in a list that only grows. Nearly all such lists are short, and are scanned. One
   large triangle under a fine pattern makes long ones, and a hash table then catches up with the list. */

#ifndef FRACTURE_CUT_FINDER_H
#define FRACTURE_CUT_FINDER_H

#include "core/index_table.h"

enum {
    LONGEST_SCANNED_LIST = 64
};

/* Zero it whenever its list is emptied. */
typedef struct finder {
    index_table table;
    uint32_t count, room; /* items that the table holds, and may hold */
} finder;

typedef uint64_t key_reader(const void *items, uint32_t index);

typedef struct keyed_list {
    const void *items;
    uint32_t count;
    key_reader *key_of;
} keyed_list;

static inline uint32_t *slot_for_key(const finder *index, keyed_list list, uint64_t key)
{
    uint32_t *slot = table_first(&index->table, key);

    while (*slot != NO_INDEX && list.key_of(list.items, *slot) != key)
        slot = table_next(&index->table, slot);

    return slot;
}

static inline scree_status find_in_long_list(finder *index, keyed_list list, uint64_t key, arena *scratch,
                                             uint32_t *found)
{
    if (list.count > index->room) {
        *index = (finder){.room = 2 * list.count};
        TRY(table_create(&index->table, index->room, scratch));
    }

    for (; index->count < list.count; index->count++) {
        uint32_t *slot = slot_for_key(index, list, list.key_of(list.items, index->count));

        if (*slot == NO_INDEX)
            *slot = index->count;
    }

    *found = *slot_for_key(index, list, key);
    return SCREE_OK;
}

/* Gives the index of the first item with that key, or NO_INDEX. */
static ALWAYS_INLINE scree_status find_key(finder *index, keyed_list list, uint64_t key, arena *scratch,
                                           uint32_t *found)
{
    if (list.count > LONGEST_SCANNED_LIST)
        return find_in_long_list(index, list, key, scratch, found);

    for (*found = 0; *found < list.count; ++*found)
        if (list.key_of(list.items, *found) == key)
            return SCREE_OK;

    *found = NO_INDEX;
    return SCREE_OK;
}

#endif
