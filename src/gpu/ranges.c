/* Free ranges are listed by size class, sixteen classes to each doubling, and two levels of bits say which
   lists are in use. All ranges, free or taken, are also chained in the order of their offsets. */

#include "gpu/ranges.h"

#include "core/compiler.h"

enum {
    STEP_BITS = 4,
    STEPS = 1 << STEP_BITS,
    CLASS_WORDS = 16,
    CLASS_COUNT = 64 * CLASS_WORDS,
    FIRST_NODE_COUNT = 16,
    NO_NODE = 0, /* a real node, which soaks up writes through absent links */
};

typedef struct range_node {
    uint64_t offset, size;
    uint32_t before, after;  /* in the span */
    uint32_t previous, next; /* in a class's list; `next` also chains the spare nodes */
    bool is_free;
} range_node;

struct range_allocator {
    heap *memory;
    uint64_t capacity, used;

    range_node *nodes;
    uint32_t node_count, first_spare, spare_count;

    uint64_t filled_words, filled_classes[CLASS_WORDS];
    uint32_t firsts[CLASS_COUNT];
};

static uint32_t size_class(uint64_t size)
{
    if (size < STEPS)
        return (uint32_t)size;

    uint32_t shift = highest_bit(size) - STEP_BITS;
    return shift * STEPS + (uint32_t)(size >> shift);
}

static void spare_node(range_allocator *ranges, uint32_t node)
{
    ranges->nodes[node] = (range_node){.next = ranges->first_spare};
    ranges->first_spare = node;
    ranges->spare_count++;
}

static uint32_t new_node(range_allocator *ranges, range_node contents)
{
    uint32_t node = ranges->first_spare;

    ranges->first_spare = ranges->nodes[node].next;
    ranges->spare_count--;
    ranges->nodes[node] = contents;
    return node;
}

static bool add_spare_nodes(range_allocator *ranges)
{
    uint32_t old_count = ranges->node_count;

    if (old_count > UINT32_MAX / 2)
        return false;

    uint32_t count = old_count ? 2 * old_count : FIRST_NODE_COUNT;
    range_node *nodes = heap_enlarge(ranges->memory, ranges->nodes, old_count, count, sizeof *nodes);

    if (!nodes)
        return false;

    ranges->nodes = nodes;
    ranges->node_count = count;

    for (uint32_t node = count - 1; node >= old_count && node != NO_NODE; node--)
        spare_node(ranges, node);

    return true;
}

static void list_as_free(range_allocator *ranges, uint32_t node)
{
    range_node *listed = &ranges->nodes[node];
    uint32_t list = size_class(listed->size);

    listed->is_free = true;
    listed->previous = NO_NODE;
    listed->next = ranges->firsts[list];
    ranges->nodes[listed->next].previous = node;

    ranges->firsts[list] = node;
    ranges->filled_classes[list / 64] |= UINT64_C(1) << list % 64;
    ranges->filled_words |= UINT64_C(1) << list / 64;
}

static void unlist(range_allocator *ranges, uint32_t node)
{
    range_node *listed = &ranges->nodes[node];
    uint32_t list = size_class(listed->size);

    listed->is_free = false;
    ranges->nodes[listed->previous].next = listed->next;
    ranges->nodes[listed->next].previous = listed->previous;

    if (listed->previous == NO_NODE)
        ranges->firsts[list] = listed->next;

    if (ranges->firsts[list] == NO_NODE)
        ranges->filled_classes[list / 64] &= ~(UINT64_C(1) << list % 64);

    if (ranges->filled_classes[list / 64] == 0)
        ranges->filled_words &= ~(UINT64_C(1) << list / 64);
}

/* The first of the lowest list in use from this one on, or NO_NODE. */
static uint32_t first_free_from(const range_allocator *ranges, uint32_t list)
{
    uint32_t word = list / 64;
    uint64_t lists = ranges->filled_classes[word] & UINT64_MAX << list % 64;

    if (lists == 0) {
        uint64_t words = ranges->filled_words & UINT64_MAX << (word + 1);

        if (words == 0)
            return NO_NODE;

        word = lowest_bit(words);
        lists = ranges->filled_classes[word];
    }

    return ranges->firsts[64 * word + lowest_bit(lists)];
}

/* Tries the tightest range that may fit, and then one that must. */
static uint32_t find_room(const range_allocator *ranges, uint64_t size, uint64_t alignment)
{
    uint32_t tightest = first_free_from(ranges, size_class(size));
    const range_node *room = &ranges->nodes[tightest];

    if (aligned_up(room->offset, alignment) + size <= room->offset + room->size)
        return tightest;

    uint64_t most_needed = size + alignment - 1;
    return first_free_from(ranges, size_class(most_needed - 1) + 1);
}

/* Leaves a node its first `size`, and returns a new node for the rest. */
static uint32_t split_node(range_allocator *ranges, uint32_t node, uint64_t size)
{
    range_node *front = &ranges->nodes[node];
    uint32_t rest = new_node(ranges, (range_node){.offset = front->offset + size,
                                                  .size = front->size - size,
                                                  .before = node,
                                                  .after = front->after});

    ranges->nodes[front->after].before = rest;
    front->after = rest;
    front->size = size;
    return rest;
}

static void absorb_next_node(range_allocator *ranges, uint32_t node)
{
    range_node *front = &ranges->nodes[node];
    uint32_t absorbed = front->after;

    front->size += ranges->nodes[absorbed].size;
    front->after = ranges->nodes[absorbed].after;
    ranges->nodes[front->after].before = node;
    spare_node(ranges, absorbed);
}

range_allocator *ranges_create(heap *memory, uint64_t capacity)
{
    range_allocator *ranges = HEAP_NEW(memory, range_allocator);

    if (!ranges)
        return NULL;

    ranges->memory = memory;
    ranges->capacity = capacity;

    if (!add_spare_nodes(ranges)) {
        heap_free(ranges);
        return NULL;
    }

    list_as_free(ranges, new_node(ranges, (range_node){.size = capacity}));
    return ranges;
}

void ranges_destroy(range_allocator *ranges)
{
    if (ranges)
        heap_free(ranges->nodes);

    heap_free(ranges);
}

taken_range ranges_take(range_allocator *ranges, uint64_t size, uint64_t alignment)
{
    uint32_t node = size <= ranges->capacity ? find_room(ranges, size, alignment) : NO_NODE;

    if (node == NO_NODE || (ranges->spare_count < 2 && !add_spare_nodes(ranges)))
        return (taken_range){0};

    uint64_t offset = aligned_up(ranges->nodes[node].offset, alignment);
    unlist(ranges, node);

    if (offset > ranges->nodes[node].offset) {
        uint32_t padding = node;

        node = split_node(ranges, padding, offset - ranges->nodes[padding].offset);
        list_as_free(ranges, padding);
    }

    if (ranges->nodes[node].size > size)
        list_as_free(ranges, split_node(ranges, node, size));

    ranges->used += size;
    return (taken_range){offset, size, node};
}

taken_range ranges_split(range_allocator *ranges, taken_range *range, uint64_t size)
{
    taken_range front = {range->offset, size, range->node};

    if (size == range->size) {
        *range = (taken_range){0};
        return front;
    }

    if (ranges->spare_count == 0 && !add_spare_nodes(ranges))
        return (taken_range){0};

    *range = (taken_range){range->offset + size, range->size - size, split_node(ranges, range->node, size)};
    return front;
}

void ranges_give_back(range_allocator *ranges, taken_range range)
{
    uint32_t node = range.node;

    if (node == NO_NODE)
        return;

    uint32_t before = ranges->nodes[node].before, after = ranges->nodes[node].after;
    ranges->used -= ranges->nodes[node].size;

    if (ranges->nodes[after].is_free) {
        unlist(ranges, after);
        absorb_next_node(ranges, node);
    }

    if (ranges->nodes[before].is_free) {
        unlist(ranges, before);
        absorb_next_node(ranges, before);
        node = before;
    }

    list_as_free(ranges, node);
}

uint64_t ranges_used(const range_allocator *ranges)
{
    return ranges->used;
}
