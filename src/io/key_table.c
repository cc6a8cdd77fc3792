/* A hash table with linear probing, at most half full. */

#include "io/key_table.h"

#include "core/error.h"
#include "core/random.h"

static char *key_at(const key_table *table, uint32_t number)
{
    return (char *)table->keys + number * table->key_size;
}

/* The slot that holds the key, or the empty one where it belongs. */
static uint32_t *find_slot(const key_table *table, const void *key)
{
    uint64_t hash = 0;

    for (size_t i = 0; i < table->key_size; i += sizeof(uint32_t)) {
        uint32_t word;

        memcpy(&word, (const char *)key + i, sizeof word);
        hash = scramble(hash + word);
    }

    for (;; hash++) {
        uint32_t *slot = &table->slots[hash & (2 * (uint64_t)table->capacity - 1)];

        if (*slot == 0 || memcmp(key_at(table, *slot - 1), key, table->key_size) == 0)
            return slot;
    }
}

/* Asking for as many again keeps the capacity a power of two. */
static scree_status grow(key_table *table)
{
    if (!list_grow(table->scratch, &table->keys, table->count, &table->capacity, table->count,
                   table->key_size))
        return SCREE_OUT_OF_MEMORY;

    table->slots = ARENA_ZEROED(table->scratch, uint32_t, 2 * (uint64_t)table->capacity);
    TRY_MEMORY(table->slots);

    for (uint32_t i = 0; i < table->count; i++)
        *find_slot(table, key_at(table, i)) = i + 1;

    return SCREE_OK;
}

scree_status key_table_add(key_table *table, const void *key, uint32_t *number)
{
    if (table->count == table->capacity)
        TRY(grow(table));

    uint32_t *slot = find_slot(table, key);

    if (*slot == 0) {
        memcpy(key_at(table, table->count), key, table->key_size);
        *slot = ++table->count;
    }

    *number = *slot - 1;
    return SCREE_OK;
}

uint32_t key_table_find(const key_table *table, const void *key)
{
    return table->count > 0 ? *find_slot(table, key) - 1 : NO_INDEX;
}
