/* A box table is an array that grows to the highest index in use. */

#include "world/box_table.h"

#include "core/space.h"

#include <string.h>

static void clear_entry(box_table *table, uint32_t index)
{
    if (index < table->count)
        table->entries[index].used = false;

    while (table->count > 0 && !table->entries[table->count - 1].used)
        table->count--;
}

scree_status box_table_set(box_table *table, heap *memory, uint32_t index, uint32_t limit,
                           const scree_box *box, scree_error *error)
{
    if (index >= limit)
        return FAIL(error, SCREE_OUT_OF_RANGE, "index %u is not below the limit of %u", index, limit);

    if (!box) {
        clear_entry(table, index);
        return SCREE_OK;
    }

    TRY(check_box(box, error));

    if (index >= table->capacity) {
        uint32_t capacity = 2 * index + 1;
        box_entry *entries = heap_enlarge(memory, table->entries, table->count, capacity, sizeof(box_entry));

        if (!entries)
            return error_explain(error, SCREE_OUT_OF_MEMORY);

        table->entries = entries;
        table->capacity = capacity;
    }

    table->entries[index] = (box_entry){*box, true};

    if (index >= table->count)
        table->count = index + 1;

    return SCREE_OK;
}

scree_status box_table_copy(const box_table *table, heap *memory, box_table *copy)
{
    *copy = (box_table){0};

    if (table->count == 0)
        return SCREE_OK;

    TRY_MEMORY(copy->entries = heap_allocate(memory, table->count, sizeof(box_entry)));
    memcpy(copy->entries, table->entries, table->count * sizeof(box_entry));
    copy->count = copy->capacity = table->count;
    return SCREE_OK;
}

void box_table_free(box_table *table)
{
    heap_free(table->entries);
    *table = (box_table){0};
}
