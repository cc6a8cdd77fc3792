/* A hash table of indices into the caller's own array, with linear probing. The caller compares the items:

       uint32_t *slot = table_first(&table, hash);

       while (*slot != NO_INDEX && !same(&items[*slot], &sought))
           slot = table_next(&table, slot); */

#ifndef CORE_INDEX_TABLE_H
#define CORE_INDEX_TABLE_H

#include "core/arena.h"
#include "core/error.h"

typedef struct index_table {
    uint32_t *slots;
    uint32_t bits;
} index_table;

/* Empty, with room for `count` indices. It never grows. */
static inline scree_status table_create(index_table *table, uint64_t count, arena *scratch)
{
    table->bits = highest_bit(count + count / 2 + 1) + 1;
    TRY_MEMORY(table->slots = ARENA_ARRAY(scratch, uint32_t, (uint64_t)1 << table->bits));
    memset(table->slots, 0xFF, sizeof(uint32_t) << table->bits);
    return SCREE_OK;
}

/* Folds a word into a hash. */
static inline uint64_t hash_with(uint64_t hash, uint32_t word)
{
    return (hash + word) * 0xD6E8FEB86659FD93U + (hash >> 32);
}

static inline uint32_t *table_first(const index_table *table, uint64_t hash)
{
    return table->slots + ((hash * 0x9E3779B97F4A7C15U) >> (64 - table->bits));
}

static inline uint32_t *table_next(const index_table *table, const uint32_t *slot)
{
    return table->slots + ((size_t)(slot + 1 - table->slots) & (((size_t)1 << table->bits) - 1));
}

#endif
