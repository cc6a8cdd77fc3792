/* The test allocator keeps each block's size in front of it, and fills new blocks with noise. */

#include "support/allocator.h"

#include "support/test.h"

#include <stdlib.h>
#include <string.h>

enum {
    NOISE = 0xA5
};

typedef union block_prefix {
    size_t size;
    max_align_t alignment;
} block_prefix;

static void *allocate(void *user, size_t size)
{
    test_allocator *allocator = user;
    block_prefix *block = NULL;

    if (++allocator->requests != allocator->refused_request)
        block = malloc(sizeof *block + size);

    if (!block) {
        allocator->refusals++;
        return NULL;
    }

    allocator->live_blocks++;
    allocator->live_bytes += size;
    block->size = size;
    return memset(block + 1, NOISE, size);
}

static void release(void *user, void *memory, size_t size)
{
    test_allocator *allocator = user;
    block_prefix *block = (block_prefix *)memory - 1;

    allocator->wrong_sizes += block->size != size;
    allocator->live_blocks--;
    allocator->live_bytes -= block->size;
    free(block);
}

scree_context_desc test_allocator_desc(test_allocator *allocator, uint32_t threads)
{
    return (scree_context_desc){
        .threads = threads, .allocate = allocate, .release = release, .user = allocator};
}

void test_allocator_refuse_after(test_allocator *allocator, uint64_t count)
{
    allocator->refused_request = allocator->requests + count + 1;
}

void test_allocator_stop_refusing(test_allocator *allocator)
{
    allocator->refused_request = 0;
}

void assert_nothing_leaked(const test_allocator *allocator)
{
    assert_int_equal(allocator->live_blocks, 0);
    assert_int_equal(allocator->live_bytes, 0);
    assert_int_equal(allocator->wrong_sizes, 0);
}
