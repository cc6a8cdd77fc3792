/* Grouping items by a small key, with a counting sort. */

#ifndef CORE_GROUPS_H
#define CORE_GROUPS_H

#include "core/arena.h"

/* The items with key k are members[starts[k]] up to members[starts[k + 1]], in ascending order. */
typedef struct groups {
    uint32_t *starts;
    uint32_t *members;
} groups;

/* Each key is below `key_count`, or NO_INDEX for an item to leave out. */
scree_status group_by_key(const uint32_t *keys, uint32_t count, uint32_t key_count, arena *scratch,
                          groups *result);

enum {
    ORDER_KEY_BITS = 30
};

/* The items' indices by rising key, for keys of that many bits. Equal ones keep their order. */
scree_status order_by_key(const uint32_t *keys, uint32_t count, arena *scratch, uint32_t **order);

static inline uint32_t group_size(const groups *all, uint32_t key)
{
    return all->starts[key + 1] - all->starts[key];
}

static inline uint32_t *group_members(const groups *all, uint32_t key)
{
    return all->members + all->starts[key];
}

#endif
