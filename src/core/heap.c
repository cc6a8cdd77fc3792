/* The heap rounds small blocks up to size classes, four to each doubling, and keeps freed ones in a list for
   each class. An edit frees and allocates blocks of much the same sizes, so most never reach the allocator.
 */

#include "core/heap.h"

#include "core/atomic.h"
#include "core/compiler.h"
#include "core/poison.h"

#include <stdlib.h>
#include <string.h>

enum {
    HEADER_SIZE = 16,
    SMALLEST_CLASS_BITS = 6,
    LARGEST_CLASS_BITS = 16,
    CLASS_COUNT = 4 * (LARGEST_CLASS_BITS - SMALLEST_CLASS_BITS) + 1,

    /* The cache may hold this much, plus a share of what is in use. */
    CACHE_BASE_BYTES = 128 * 1024,
    CACHE_SHARE_DIVISOR = 8,
};

typedef struct block_header {
    void *link;  /* the heap while the block is in use, the next block while it is cached */
    size_t size; /* header included */
} block_header;

struct heap {
    spin_lock lock;
    uint64_t references; /* blocks in use, plus one until the heap is closed */
    uint64_t held_bytes, cached_bytes, peak_bytes, allocator_calls;
    block_header *cached[CLASS_COUNT];

    uint64_t limit;
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *memory, size_t size);
    void *user;
};

static void *system_allocate(void *user, size_t size)
{
    (void)user;
    return malloc(size);
}

static void system_release(void *user, void *memory, size_t size)
{
    (void)user;
    (void)size;
    free(memory);
}

/* Rounds a size up to its class, and returns the class: CLASS_COUNT for a block too large to have one. */
static uint32_t round_to_class(size_t *size)
{
    if (*size > (size_t)1 << LARGEST_CLASS_BITS)
        return CLASS_COUNT;

    if (*size <= (size_t)1 << SMALLEST_CLASS_BITS) {
        *size = (size_t)1 << SMALLEST_CLASS_BITS;
        return 0;
    }

    uint32_t bits = highest_bit(*size - 1);
    uint32_t quarters = (uint32_t)((*size - 1) >> (bits - 2)) + 1;

    *size = (size_t)quarters << (bits - 2);
    return 4 * (bits - SMALLEST_CLASS_BITS) + quarters - 4;
}

/* Call with the lock held, or as the last user. */
static void empty_cache(heap *memory)
{
    for (uint32_t size_class = 0; size_class < CLASS_COUNT; size_class++) {
        while (memory->cached[size_class]) {
            block_header *block = memory->cached[size_class];

            memory->cached[size_class] = block->link;
            memory->allocator_calls++;
            unpoison(block, block->size);
            memory->release(memory->user, block, block->size);
        }
    }

    memory->held_bytes -= memory->cached_bytes;
    memory->cached_bytes = 0;
}

static void drop_reference(heap *memory, size_t released_bytes)
{
    spin_acquire(&memory->lock);
    memory->held_bytes -= released_bytes;
    memory->allocator_calls += released_bytes > 0;
    bool last = --memory->references == 0;
    spin_release(&memory->lock);

    if (last) {
        empty_cache(memory);
        memory->release(memory->user, memory, sizeof *memory);
    }
}

heap *heap_open(const scree_context_desc *desc)
{
    heap fresh = {
        .references = 1,
        .held_bytes = sizeof(heap),
        .peak_bytes = sizeof(heap),
        .allocator_calls = 1,
        .limit = desc->memory_limit ? desc->memory_limit : UINT64_MAX,
        .allocate = desc->allocate ? desc->allocate : system_allocate,
        .release = desc->release ? desc->release : system_release,
        .user = desc->user,
    };

    heap *memory = fresh.limit >= sizeof(heap) ? fresh.allocate(fresh.user, sizeof(heap)) : NULL;
    if (memory)
        memcpy(memory, &fresh, sizeof fresh);

    return memory;
}

void heap_close(heap *memory)
{
    drop_reference(memory, 0);
}

/* Books `size` bytes against the limit. Call with the lock held. */
static bool book_bytes(heap *memory, size_t size)
{
    if (size > memory->limit - memory->held_bytes)
        empty_cache(memory);

    if (size > memory->limit - memory->held_bytes)
        return false;

    memory->held_bytes += size;
    memory->allocator_calls++;

    if (memory->held_bytes > memory->peak_bytes)
        memory->peak_bytes = memory->held_bytes;

    return true;
}

static block_header *take_block(heap *memory, size_t size, uint32_t size_class)
{
    spin_acquire(&memory->lock);

    block_header *block = size_class < CLASS_COUNT ? memory->cached[size_class] : NULL;
    if (block) {
        memory->cached[size_class] = block->link;
        memory->cached_bytes -= size;
    }

    bool allowed = block || book_bytes(memory, size);
    memory->references += allowed;
    spin_release(&memory->lock);

    if (block || !allowed)
        return block;

    block = memory->allocate(memory->user, size);
    if (!block)
        drop_reference(memory, size);

    return block;
}

void *heap_allocate(heap *memory, uint64_t count, uint64_t item_size)
{
    const uint64_t largest = SIZE_MAX / 2;
    bool small = (count | item_size) <= UINT16_MAX / 2;

    if (!small && item_size > 0 && count > largest / item_size)
        return NULL;

    size_t wanted = (size_t)(count * item_size);
    size_t size = wanted + HEADER_SIZE;
    uint32_t size_class = round_to_class(&size);

    block_header *block = take_block(memory, size, size_class);
    if (!block)
        return NULL;

    *block = (block_header){.link = memory, .size = size};

    char *payload = (char *)block + HEADER_SIZE;
    poison(payload, size - HEADER_SIZE);
    unpoison(payload, wanted);
    return payload;
}

void *heap_allocate_zeroed(heap *memory, uint64_t count, uint64_t item_size)
{
    void *block = heap_allocate(memory, count, item_size);
    if (block)
        memset(block, 0, (size_t)(count * item_size));

    return block;
}

/* Keeps a freed block for reuse, if there is room and somebody is left to want it. */
static bool cache_block(heap *memory, block_header *block)
{
    size_t size = block->size;
    uint32_t size_class = round_to_class(&size);

    if (size_class == CLASS_COUNT)
        return false;

    poison((char *)block + HEADER_SIZE, size - HEADER_SIZE);
    spin_acquire(&memory->lock);

    uint64_t room = CACHE_BASE_BYTES + (memory->held_bytes - memory->cached_bytes) / CACHE_SHARE_DIVISOR;
    bool kept = memory->references > 1 && memory->cached_bytes + size <= room;

    if (kept) {
        block->link = memory->cached[size_class];
        memory->cached[size_class] = block;
        memory->cached_bytes += size;
        memory->references--;
    }

    spin_release(&memory->lock);
    return kept;
}

void heap_free(void *block)
{
    if (!block)
        return;

    block_header *header = (block_header *)(void *)((char *)block - HEADER_SIZE);
    heap *memory = header->link;
    size_t size = header->size;

    if (cache_block(memory, header))
        return;

    unpoison(header, size);
    memory->release(memory->user, header, size);
    drop_reference(memory, size);
}

void *heap_enlarge(heap *memory, void *block, uint64_t kept_count, uint64_t count, uint64_t item_size)
{
    void *larger = heap_allocate_zeroed(memory, count, item_size);
    if (!larger)
        return NULL;

    if (block)
        memcpy(larger, block, (size_t)(kept_count * item_size));

    heap_free(block);
    return larger;
}

void heap_get_usage(heap *memory, scree_context_info *info)
{
    spin_acquire(&memory->lock);
    info->bytes = memory->held_bytes;
    info->peak_bytes = memory->peak_bytes;
    info->allocator_calls = memory->allocator_calls;
    spin_release(&memory->lock);
}
