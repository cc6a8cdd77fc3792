/* Numbers distinct keys of one size from 0, in the order in which they first come. Keys compare as bytes. */

#ifndef IO_KEY_TABLE_H
#define IO_KEY_TABLE_H

#include "core/arena.h"

/* Start one as `(key_table){.scratch = arena, .key_size = size}`, with a size that 4 divides. */
typedef struct key_table {
    arena *scratch;
    size_t key_size;
    void *keys; /* in order of number */
    uint32_t count, capacity;
    uint32_t *slots; /* twice the capacity; each is a key's number plus one, or 0 */
} key_table;

/* Gives the key's number, which is new if the key is. */
scree_status key_table_add(key_table *table, const void *key, uint32_t *number);

/* The key's number, or NO_INDEX. */
uint32_t key_table_find(const key_table *table, const void *key);

#endif
