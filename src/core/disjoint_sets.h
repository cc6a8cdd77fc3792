/* Union-find over an array of parents, with path halving. A set's root is its lowest member. */

#ifndef CORE_DISJOINT_SETS_H
#define CORE_DISJOINT_SETS_H

#include "core/arena.h"

/* Each of `count` members in a set of its own, or NULL. */
static inline uint32_t *sets_create(arena *scratch, uint32_t count)
{
    uint32_t *parents = ARENA_ARRAY(scratch, uint32_t, count);

    for (uint32_t i = 0; parents && i < count; i++)
        parents[i] = i;

    return parents;
}

static inline uint32_t sets_find(uint32_t *parents, uint32_t member)
{
    while (parents[member] != member) {
        parents[member] = parents[parents[member]];
        member = parents[member];
    }

    return member;
}

static inline void sets_unite(uint32_t *parents, uint32_t a, uint32_t b)
{
    a = sets_find(parents, a);
    b = sets_find(parents, b);

    if (a < b)
        parents[b] = a;
    else
        parents[a] = b;
}

#endif
