/* An arena is a chain of heap blocks, each twice the size of the last up to a limit. */

#include "core/arena.h"

enum {
    BLOCK_HEADER_SIZE = 16,

    /* Just under the heap's largest cached size, and enough for any ordinary edit. */
    FIRST_BLOCK_SIZE = 60 * 1024,
    LARGEST_DOUBLED_SIZE = 8 * 1024 * 1024,
};

struct arena_block {
    arena_block *previous;
    size_t size; /* after the header */
};

static void enter_block(arena *scratch, arena_block *block, size_t room)
{
    scratch->block = block;
    scratch->room = room;
    scratch->next = NULL;

    if (block) {
        scratch->next = (char *)block + BLOCK_HEADER_SIZE + (block->size - room);
        poison(scratch->next, room);
    }
}

bool arena_extend(arena *scratch, uint64_t size)
{
    uint64_t usual = scratch->block ? 2 * (uint64_t)scratch->block->size : FIRST_BLOCK_SIZE;

    if (usual > LARGEST_DOUBLED_SIZE)
        usual = LARGEST_DOUBLED_SIZE;

    if (size < usual)
        size = usual;

    arena_block *block = heap_allocate(scratch->memory, 1, BLOCK_HEADER_SIZE + size);
    if (!block)
        return false;

    *block = (arena_block){.previous = scratch->block, .size = (size_t)size};
    enter_block(scratch, block, block->size);
    return true;
}

void arena_rewind(arena *scratch, arena_mark mark)
{
    arena_block *block = scratch->block;

    while (block != mark.block) {
        arena_block *previous = block->previous;

        if (!previous && block->size == FIRST_BLOCK_SIZE) {
            enter_block(scratch, block, block->size);
            return;
        }

        heap_free(block);
        block = previous;
    }

    enter_block(scratch, block, mark.room);
}

void arena_recycle(arena *scratch)
{
    uint64_t total = 0;

    for (arena_block *block = scratch->block; block; block = block->previous)
        total += block->size;

    if (scratch->block && scratch->block->previous) {
        arena_destroy(scratch);
        arena_extend(scratch, total);
    } else {
        enter_block(scratch, scratch->block, (size_t)total);
    }
}

void arena_destroy(arena *scratch)
{
    arena_reset(scratch);
    heap_free(scratch->block);
    enter_block(scratch, NULL, 0);
}

bool list_grow(arena *scratch, void *items_field, uint32_t count, uint32_t *capacity, uint64_t extra,
               size_t item_size)
{
    /* Twice a count still fits 32 bits, as indices of half-edges must. */
    const uint64_t longest = INT32_MAX;
    const uint64_t shortest = 16;

    uint64_t needed = count + extra;
    if (needed > longest)
        return false;

    uint64_t doubled = *capacity ? 2 * (uint64_t)*capacity : shortest;
    uint64_t larger = needed > doubled || doubled > longest ? needed : doubled;

    void *moved = arena_take(scratch, larger, item_size);
    if (!moved)
        return false;

    void *items;
    memcpy(&items, items_field, sizeof items);

    if (count > 0)
        memcpy(moved, items, count * item_size);

    memcpy(items_field, &moved, sizeof moved);
    *capacity = (uint32_t)larger;
    return true;
}
