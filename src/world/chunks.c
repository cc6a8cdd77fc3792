/* Handing out slots and ids. */

#include "world/chunks.h"

#include "core/error.h"

scree_status chunks_reserve(chunk_table *table, heap *memory, uint32_t extra)
{
    const uint64_t most_slots = INT32_MAX;

    if (extra <= table->free_count + (table->capacity - table->used_count))
        return SCREE_OK;

    uint64_t needed = (uint64_t)table->used_count + extra;
    uint64_t capacity = needed + needed / 2;

    if (capacity > most_slots)
        return SCREE_OUT_OF_MEMORY;

    TRY(feeds_reserve(table, memory, (uint32_t)capacity));

    /* Queries may be reading the slots, so this must only happen within a commit. */
    chunk_slot *slots = heap_enlarge(memory, table->slots, table->used_count, capacity, sizeof(chunk_slot));
    TRY_MEMORY(slots);

    table->slots = slots;
    table->capacity = (uint32_t)capacity;
    return SCREE_OK;
}

uint32_t chunks_add(chunk_table *table, scree_mesh *mesh, const scree_box *bounds, void *owner)
{
    uint32_t slot = table->free_count > 0 ? table->first_free : table->used_count++;
    chunk_slot *chunk = &table->slots[slot];

    if (table->free_count > 0) {
        table->first_free = chunk->next_free;
        table->free_count--;
    }

    *chunk =
        (chunk_slot){.mesh = mesh, .owner = owner, .bounds = *bounds, .generation = chunk->generation + 1};
    feeds_notify(table, slot, ALL_FEEDS);
    return slot;
}

void chunks_replace(chunk_table *table, uint32_t slot, scree_mesh *mesh)
{
    table->slots[slot].mesh = mesh;
    feeds_notify(table, slot, ALL_FEEDS);
}

void chunks_move(chunk_table *table, uint32_t slot, const scree_box *bounds)
{
    table->slots[slot].bounds = *bounds;
}

void chunks_remove(chunk_table *table, uint32_t slot)
{
    chunk_slot *chunk = &table->slots[slot];

    chunks_replace(table, slot, NULL);

    /* A slot that has run out of generations retires. */
    if (chunk->generation < UINT32_MAX) {
        chunk->next_free = table->first_free;
        table->first_free = slot;
        table->free_count++;
    }
}

const chunk_slot *chunks_find(const chunk_table *table, uint64_t id)
{
    uint32_t slot = (uint32_t)id;

    if (slot >= table->used_count || !table->slots[slot].mesh ||
        chunk_id(slot, table->slots[slot].generation) != id)
        return NULL;

    return &table->slots[slot];
}

void chunks_free(chunk_table *table)
{
    while (table->first_feed)
        scree_feed_destroy(table->first_feed);

    heap_free(table->slots);
}
