/* The range allocator, against a plain map of what is taken. */

#include "core/random.h"
#include "gpu/ranges.h"
#include "support/allocator.h"
#include "support/test.h"

#include <string.h>

enum {
    CAPACITY = 20011,
    SLOTS = 160,
};

static uint64_t longest_gap(const uint8_t *taken)
{
    uint64_t longest = 0, run = 0;

    for (uint32_t i = 0; i < CAPACITY; i++) {
        run = taken[i] ? 0 : run + 1;
        longest = run > longest ? run : longest;
    }

    return longest;
}

static taken_range take_and_check(range_allocator *ranges, uint8_t *taken, uint64_t size, uint64_t alignment)
{
    taken_range range = ranges_take(ranges, size, alignment);

    if (range.size == 0) {
        assert_that(16 * longest_gap(taken) < 17 * (size + alignment - 1));
        return range;
    }

    assert_that(range.size == size && range.offset % alignment == 0 && range.offset + size <= CAPACITY);
    assert_null(memchr(taken + range.offset, 1, size));
    memset(taken + range.offset, 1, size);
    return range;
}

TEST(ranges_never_overlap_and_are_refused_only_without_room)
{
    static uint8_t taken[CAPACITY];
    heap *memory = heap_open(&(scree_context_desc){0});
    range_allocator *ranges = ranges_create(memory, CAPACITY);
    taken_range held[SLOTS] = {0};
    random_stream random = {1};
    uint64_t used = 0, refusals = 0;

    for (int step = 0; step < 20000; step++) {
        taken_range *range = &held[random_below(&random, SLOTS)];
        uint64_t size = 1 + random_below(&random, 1U << random_below(&random, 12));

        ranges_give_back(ranges, *range);
        memset(taken + range->offset, 0, range->size);
        used -= range->size;

        *range = take_and_check(ranges, taken, size, 1U << random_below(&random, 7));
        used += range->size;
        refusals += range->size == 0;
        assert_int_equal(ranges_used(ranges), used);
    }

    assert_in_range(refusals, 100, 10000);

    for (int i = 0; i < SLOTS; i++)
        ranges_give_back(ranges, held[i]);

    assert_int_equal(ranges_take(ranges, CAPACITY, 64).size, CAPACITY);
    ranges_destroy(ranges);
    heap_close(memory);
}

TEST(an_empty_allocator_gives_all_of_any_capacity_and_no_more)
{
    const uint64_t capacities[] = {
        1, 15, 16, 17, 33, 1000, UINT32_MAX, (UINT64_C(1) << 62) - 1, UINT64_C(1) << 62};
    heap *memory = heap_open(&(scree_context_desc){0});

    for (size_t i = 0; i < COUNT_OF(capacities); i++) {
        range_allocator *ranges = ranges_create(memory, capacities[i]);

        assert_int_equal(ranges_take(ranges, capacities[i] + 1, 1).size, 0);
        assert_int_equal(ranges_take(ranges, UINT64_MAX, 256).size, 0);
        assert_int_equal(ranges_take(ranges, capacities[i], 256).size, capacities[i]);
        assert_int_equal(ranges_take(ranges, 1, 1).size, 0);
        ranges_destroy(ranges);
    }

    heap_close(memory);
}

TEST(a_hole_is_filled_before_a_larger_range_is_cut)
{
    heap *memory = heap_open(&(scree_context_desc){0});
    range_allocator *ranges = ranges_create(memory, 1 << 20);

    ranges_take(ranges, 10, 1);
    taken_range hole = ranges_take(ranges, 1001, 1);
    ranges_take(ranges, 10, 1);

    ranges_give_back(ranges, hole);
    assert_int_equal(ranges_take(ranges, 1001, 1).offset, hole.offset);

    ranges_destroy(ranges);
    heap_close(memory);
}

TEST(the_parts_of_a_split_range_go_back_one_by_one)
{
    heap *memory = heap_open(&(scree_context_desc){0});
    range_allocator *ranges = ranges_create(memory, 100);
    taken_range rest = ranges_take(ranges, 100, 1);
    taken_range front = ranges_split(ranges, &rest, 30);

    assert_that(front.offset == 0 && front.size == 30 && rest.offset == 30 && rest.size == 70);
    ranges_give_back(ranges, front);
    assert_int_equal(ranges_take(ranges, 31, 1).size, 0);

    ranges_give_back(ranges, ranges_split(ranges, &rest, 70));
    assert_int_equal(rest.size, 0);
    assert_int_equal(ranges_take(ranges, 100, 1).size, 100);

    ranges_destroy(ranges);
    heap_close(memory);
}

TEST(want_of_memory_refuses_one_range_and_harms_none)
{
    test_allocator allocator = {0};
    scree_context_desc desc = test_allocator_desc(&allocator, 1);
    heap *memory = heap_open(&desc);
    range_allocator *ranges = ranges_create(memory, 1000);
    uint64_t count = 0;

    test_allocator_refuse_after(&allocator, 0);

    while (ranges_take(ranges, 1, 1).size)
        count++;

    assert_int_equal(allocator.refusals, 1);
    assert_int_equal(ranges_used(ranges), count);
    assert_int_equal(ranges_take(ranges, 1000 - count, 1).offset, count);

    ranges_destroy(ranges);
    heap_close(memory);
    assert_nothing_leaked(&allocator);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ranges_never_overlap_and_are_refused_only_without_room),
        cmocka_unit_test(an_empty_allocator_gives_all_of_any_capacity_and_no_more),
        cmocka_unit_test(a_hole_is_filled_before_a_larger_range_is_cut),
        cmocka_unit_test(the_parts_of_a_split_range_go_back_one_by_one),
        cmocka_unit_test(want_of_memory_refuses_one_range_and_harms_none),
    };

    return RUN_TESTS(tests);
}
