/* Hands out ranges of a span that it never touches: bytes of GPU memory, or vertices of a buffer.
   Taking and giving back take constant time, and free neighbours are joined at once.
   The method is two-level segregated fit (Masmano, Ripoll, Crespo and Real 2004). */

#ifndef GPU_RANGES_H
#define GPU_RANGES_H

#include "core/heap.h"

/* The alignment is a power of two. */
static inline uint64_t aligned_up(uint64_t value, uint64_t alignment)
{
    return (value + alignment - 1) & ~(alignment - 1);
}

typedef struct range_allocator range_allocator;

/* Zeroed, it stands for none. */
typedef struct taken_range {
    uint64_t offset, size;
    uint32_t node;
} taken_range;

/* The capacity is from 1 to 2^62. Returns NULL for want of memory. */
range_allocator *ranges_create(heap *memory, uint64_t capacity);

/* Accepts NULL. */
void ranges_destroy(range_allocator *ranges);

/* The size is above 0, and the alignment a power of two. Gives none if there is no room, or no memory to
   note it in. There is room in a free range that is a sixteenth longer than size + alignment - 1, and in an
   empty allocator for any size up to its capacity. */
taken_range ranges_take(range_allocator *ranges, uint64_t size, uint64_t alignment);

/* Takes from 1 to all of a range off its front, as a range of its own. For want of memory it gives none. */
taken_range ranges_split(range_allocator *ranges, taken_range *range, uint64_t size);

/* Accepts none. */
void ranges_give_back(range_allocator *ranges, taken_range range);

/* The sum of the sizes that are taken. */
uint64_t ranges_used(const range_allocator *ranges);

#endif
