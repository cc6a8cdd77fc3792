/* Asks for blocks of each size until the heap has to turn to its allocator. */

#include "support/hoard.h"

#include "core/context.h"

enum {
    BEYOND_CACHED_SIZES = 70000
};

void hoard_cached_blocks(hoard *taken, scree_context *context, test_allocator *allocator)
{
    for (size_t size = sizeof(hoard); size < BEYOND_CACHED_SIZES; size += 1 + size / 10) {
        test_allocator_refuse_after(allocator, 0);

        for (hoard *block; (block = heap_allocate(context->memory, size, 1)); taken->next = block)
            block->next = taken->next;
    }

    allocator->refusals = 0;
}

void hoard_release(hoard *taken)
{
    for (hoard *block; (block = taken->next); heap_free(block))
        taken->next = block->next;
}
