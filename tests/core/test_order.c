/* Sorting, and union-find. */

#include "core/disjoint_sets.h"
#include "core/groups.h"
#include "core/random.h"
#include "core/sort.h"
#include "support/allocator.h"
#include "support/test.h"

typedef struct record {
    uint32_t key, arrival;
} record;

static bool has_lower_key(const record *a, const record *b)
{
    return a->key < b->key;
}

DEFINE_SORT(sort_records, record, has_lower_key)

static arena open_arena(test_allocator *allocator)
{
    scree_context_desc desc = test_allocator_desc(allocator, 1);
    return (arena){.memory = heap_open(&desc)};
}

static void close_arena(arena *scratch, const test_allocator *allocator)
{
    arena_destroy(scratch);
    heap_close(scratch->memory);
    assert_nothing_leaked(allocator);
}

static uint32_t key_of(uint32_t arrival, uint32_t key_count)
{
    return (uint32_t)(scramble(arrival) % key_count);
}

static void fill_records(record *records, uint32_t count, uint32_t key_count)
{
    for (uint32_t i = 0; i < count; i++)
        records[i] = (record){key_of(i, key_count), i};
}

TEST(sorting_orders_by_key_and_then_by_arrival)
{
    static record records[5000];
    test_allocator allocator = {0};
    arena scratch = open_arena(&allocator);

    for (uint32_t count = 0; count < COUNT_OF(records); count += 1 + count / 30) {
        uint32_t key_count = 1 + count / (1 + count % 7);

        fill_records(records, count, key_count);
        assert_ok(sort_records(records, count, &scratch));

        for (uint32_t i = 0; i < count; i++) {
            record here = records[i];

            assert_that(here.arrival < count && here.key == key_of(here.arrival, key_count));
            assert_that(i == 0 || records[i - 1].key < here.key ||
                        (records[i - 1].key == here.key && records[i - 1].arrival < here.arrival));
        }
    }

    close_arena(&scratch, &allocator);
}

TEST(the_radix_sort_gives_the_order_of_the_merge_sort)
{
    static record records[3000];
    static uint32_t keys[COUNT_OF(records)];
    test_allocator allocator = {0};
    arena scratch = open_arena(&allocator);
    uint32_t *order;

    for (uint32_t bits = 2; bits <= ORDER_KEY_BITS; bits += 7) {
        fill_records(records, COUNT_OF(records), 1U << bits);

        for (uint32_t i = 0; i < COUNT_OF(records); i++)
            keys[i] = records[i].key;

        assert_ok(sort_records(records, COUNT_OF(records), &scratch));
        assert_ok(order_by_key(keys, COUNT_OF(keys), &scratch, &order));

        for (uint32_t i = 0; i < COUNT_OF(records); i++)
            assert_int_equal(order[i], records[i].arrival);
    }

    close_arena(&scratch, &allocator);
}

TEST(only_a_long_sort_needs_memory)
{
    record records[100];
    test_allocator allocator = {0};
    arena scratch = open_arena(&allocator);

    fill_records(records, COUNT_OF(records), 50);
    test_allocator_refuse_after(&allocator, 0);

    assert_ok(sort_records(records, SORT_RUN_LENGTH, &scratch));
    assert_int_equal(sort_records(records, COUNT_OF(records), &scratch), SCREE_OUT_OF_MEMORY);
    close_arena(&scratch, &allocator);
}

TEST(the_root_of_a_set_is_its_lowest_member)
{
    enum {
        COUNT = 700,
        SET_COUNT = 7
    };

    test_allocator allocator = {0};
    arena scratch = open_arena(&allocator);
    uint32_t *sets = sets_create(&scratch, COUNT);
    assert_that(sets != NULL);

    /* Joins each member to the next with the same remainder, in a shuffled order. */
    for (uint32_t i = 0; i < COUNT; i++)
        sets_unite(sets, i * 13 % COUNT, (i * 13 + SET_COUNT) % COUNT);

    for (uint32_t i = 0; i < COUNT; i++)
        assert_int_equal(sets_find(sets, i), i % SET_COUNT);

    close_arena(&scratch, &allocator);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sorting_orders_by_key_and_then_by_arrival),
        cmocka_unit_test(the_radix_sort_gives_the_order_of_the_merge_sort),
        cmocka_unit_test(only_a_long_sort_needs_memory),
        cmocka_unit_test(the_root_of_a_set_is_its_lowest_member),
    };

    return RUN_TESTS(tests);
}
