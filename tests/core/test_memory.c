/* The heap, arenas and the lists that grow in them. */

#include "core/arena.h"
#include "core/random.h"
#include "support/allocator.h"
#include "support/test.h"

static heap *open_heap(test_allocator *allocator, uint64_t limit)
{
    scree_context_desc desc = test_allocator_desc(allocator, 1);
    desc.memory_limit = limit;

    heap *memory = heap_open(&desc);
    assert_that(memory != NULL);
    return memory;
}

static void close_heap(heap *memory, const test_allocator *allocator)
{
    heap_close(memory);
    assert_nothing_leaked(allocator);
}

/* A block that is filled with one byte, so that an overlap with another shows. */
typedef struct marked_block {
    uint8_t *bytes;
    size_t size;
    uint8_t mark;
} marked_block;

static marked_block mark_block(void *bytes, size_t size, uint32_t mark)
{
    assert_that(bytes != NULL && (uintptr_t)bytes % _Alignof(max_align_t) == 0);
    return (marked_block){memset(bytes, (uint8_t)mark, size), size, (uint8_t)mark};
}

static void assert_mark_is_whole(marked_block block)
{
    for (size_t i = 0; i < block.size; i++)
        assert_that(block.bytes[i] == block.mark);
}

static size_t random_size(random_stream *random)
{
    uint32_t bits = random_below(random, 19);
    return random_below(random, 1U << bits);
}

TEST(heap_blocks_never_overlap_and_are_all_counted)
{
    test_allocator allocator = {0};
    heap *memory = open_heap(&allocator, 0);
    marked_block blocks[64] = {0};
    random_stream random = {1};

    for (uint32_t turn = 0; turn < 3000; turn++) {
        marked_block *block = &blocks[random_below(&random, COUNT_OF(blocks))];
        size_t size = random_size(&random);

        assert_mark_is_whole(*block);
        heap_free(block->bytes);
        *block = mark_block(heap_allocate(memory, size, 1), size, turn);

        scree_context_info usage;
        heap_get_usage(memory, &usage);
        assert_int_equal(usage.bytes, allocator.live_bytes);
        assert_int_equal(usage.allocator_calls, 2 * allocator.requests - allocator.live_blocks);
    }

    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        heap_free(blocks[i].bytes);

    close_heap(memory, &allocator);
}

TEST(a_freed_block_is_reused_without_the_allocator)
{
    test_allocator allocator = {0};
    heap *memory = open_heap(&allocator, 0);

    heap_free(heap_allocate(memory, 1000, 1));
    uint64_t requests = allocator.requests;

    heap_free(heap_allocate(memory, 990, 1));
    assert_int_equal(allocator.requests, requests);
    close_heap(memory, &allocator);
}

TEST(the_limit_holds_and_cached_blocks_give_way_to_it)
{
    test_allocator allocator = {0};
    heap *memory = open_heap(&allocator, 100000);

    void *first = heap_allocate(memory, 60000, 1);
    assert_non_null(first);
    assert_null(heap_allocate(memory, 90000, 1));

    heap_free(first);
    void *second = heap_allocate(memory, 90000, 1);
    assert_non_null(second);
    assert_true(allocator.live_bytes <= 100000);

    heap_free(second);
    close_heap(memory, &allocator);
}

TEST(a_size_that_would_wrap_never_reaches_the_allocator)
{
    test_allocator allocator = {0};
    heap *memory = open_heap(&allocator, 0);

    assert_null(heap_allocate(memory, (uint64_t)1 << 32, (uint64_t)1 << 32));
    assert_null(heap_allocate(memory, UINT64_MAX, 1));
    assert_int_equal(allocator.requests, 1);
    close_heap(memory, &allocator);
}

TEST(a_block_outlives_its_closed_heap)
{
    test_allocator allocator = {0};
    heap *memory = open_heap(&allocator, 0);
    marked_block block = mark_block(heap_allocate(memory, 100, 1), 100, 1);

    heap_close(memory);
    assert_mark_is_whole(block);
    heap_free(block.bytes);
    assert_nothing_leaked(&allocator);
}

TEST(enlarging_keeps_the_items_or_the_old_block)
{
    test_allocator allocator = {0};
    heap *memory = open_heap(&allocator, 0);
    marked_block block = mark_block(heap_allocate(memory, 10, 4), 40, 9);

    test_allocator_refuse_after(&allocator, 0);
    assert_null(heap_enlarge(memory, block.bytes, 10, 500, 4));

    block.bytes = heap_enlarge(memory, block.bytes, 10, 500, 4);
    assert_that(block.bytes != NULL);
    assert_mark_is_whole(block);
    assert_mark_is_whole((marked_block){block.bytes + 40, 1960, 0});

    heap_free(block.bytes);
    close_heap(memory, &allocator);
}

TEST(rewinding_an_arena_keeps_what_came_before_the_mark)
{
    test_allocator allocator = {0};
    arena scratch = {.memory = open_heap(&allocator, 0)};
    marked_block kept[100];
    random_stream random = {2};

    for (uint32_t i = 0; i < COUNT_OF(kept); i++) {
        size_t size = random_size(&random);
        kept[i] = mark_block(arena_take(&scratch, size, 1), size, i);

        arena_mark mark = arena_save(&scratch);
        size = random_size(&random);
        mark_block(arena_take(&scratch, size, 1), size, UINT8_MAX);
        arena_rewind(&scratch, mark);
    }

    for (size_t i = 0; i < COUNT_OF(kept); i++)
        assert_mark_is_whole(kept[i]);

    arena_destroy(&scratch);
    close_heap(scratch.memory, &allocator);
}

TEST(a_reset_arena_starts_again_in_the_same_memory)
{
    test_allocator allocator = {0};
    arena scratch = {.memory = open_heap(&allocator, 0)};
    marked_block first = mark_block(arena_take(&scratch, 100, 1), 100, 1);

    assert_non_null(arena_take(&scratch, 1000000, 1));
    arena_reset(&scratch);
    assert_true(allocator.live_bytes < 1000000);

    assert_ptr_equal(arena_take_zeroed(&scratch, 100, 1), first.bytes);
    assert_mark_is_whole((marked_block){first.bytes, 100, 0});

    arena_destroy(&scratch);
    close_heap(scratch.memory, &allocator);
}

static void fill_arena(arena *scratch)
{
    marked_block blocks[40];

    for (uint32_t i = 0; i < COUNT_OF(blocks); i++)
        blocks[i] = mark_block(arena_take(scratch, 50000, 1), 50000, (uint8_t)i);

    for (uint32_t i = 0; i < COUNT_OF(blocks); i++)
        assert_mark_is_whole(blocks[i]);
}

TEST(a_recycled_arena_does_the_same_work_without_the_allocator)
{
    test_allocator allocator = {0};
    arena scratch = {.memory = open_heap(&allocator, 0)};

    arena_recycle(&scratch);
    fill_arena(&scratch);
    arena_recycle(&scratch);
    uint64_t requests = allocator.requests;

    for (int round = 0; round < 3; round++) {
        fill_arena(&scratch);
        arena_recycle(&scratch);
    }

    assert_int_equal(allocator.requests, requests);
    arena_destroy(&scratch);
    close_heap(scratch.memory, &allocator);
}

TEST(an_arena_that_is_refused_its_one_block_grows_again)
{
    test_allocator allocator = {0};
    arena scratch = {.memory = open_heap(&allocator, 0)};

    fill_arena(&scratch);
    test_allocator_refuse_after(&allocator, 0);
    arena_recycle(&scratch);
    assert_int_equal(allocator.refusals, 1);

    fill_arena(&scratch);
    arena_destroy(&scratch);
    close_heap(scratch.memory, &allocator);
}

TEST(a_list_keeps_its_items_as_it_grows_or_fails_to)
{
    test_allocator allocator = {0};
    arena scratch = {.memory = open_heap(&allocator, 0)};
    index_list list = {0};

    for (uint32_t i = 0; i < 100000; i++)
        assert_that(LIST_PUSH(&scratch, &list, 3 * i) == SCREE_OK);

    test_allocator_refuse_after(&allocator, 0);
    assert_int_equal(LIST_RESERVE(&scratch, &list, 10000000), SCREE_OUT_OF_MEMORY);
    assert_int_equal(LIST_RESERVE(&scratch, &list, INT32_MAX), SCREE_OUT_OF_MEMORY);
    assert_int_equal(list.count, 100000);

    for (uint32_t i = 0; i < list.count; i++)
        assert_int_equal(list.items[i], 3 * i);

    arena_destroy(&scratch);
    close_heap(scratch.memory, &allocator);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(heap_blocks_never_overlap_and_are_all_counted),
        cmocka_unit_test(a_freed_block_is_reused_without_the_allocator),
        cmocka_unit_test(the_limit_holds_and_cached_blocks_give_way_to_it),
        cmocka_unit_test(a_size_that_would_wrap_never_reaches_the_allocator),
        cmocka_unit_test(a_block_outlives_its_closed_heap),
        cmocka_unit_test(enlarging_keeps_the_items_or_the_old_block),
        cmocka_unit_test(rewinding_an_arena_keeps_what_came_before_the_mark),
        cmocka_unit_test(a_reset_arena_starts_again_in_the_same_memory),
        cmocka_unit_test(a_recycled_arena_does_the_same_work_without_the_allocator),
        cmocka_unit_test(an_arena_that_is_refused_its_one_block_grows_again),
        cmocka_unit_test(a_list_keeps_its_items_as_it_grows_or_fails_to),
    };

    return RUN_TESTS(tests);
}
