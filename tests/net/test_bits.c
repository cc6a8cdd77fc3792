/* Packing bits. */

#include "net/bits.h"

#include "core/random.h"
#include "support/test.h"

TEST(every_width_comes_back_at_every_offset)
{
    random_stream random = {1};

    for (uint32_t offset = 0; offset < 8; offset++) {
        for (uint32_t width = 1; width <= 64; width++) {
            uint8_t bytes[9];
            uint64_t value = random_bits(&random);
            bit_writer writer = {.bytes = bytes, .size = sizeof bytes};

            put_bits(&writer, UINT64_MAX, offset);
            put_bits(&writer, value, width);

            bit_reader reader = {.bytes = bytes, .size = written_size(&writer)};

            assert_int_equal(take_bits(&reader, offset), (1U << offset) - 1);
            assert_int_equal(take_bits(&reader, width), value & UINT64_MAX >> (64 - width));
            assert_true(was_read_exactly(&reader));
        }
    }
}

TEST(running_off_the_end_is_noted_and_touches_nothing)
{
    uint8_t bytes[2] = {0, 0x55};
    bit_writer writer = {.bytes = bytes, .size = 1};
    bit_reader reader = {.bytes = bytes, .size = 1};

    put_bits(&writer, 0xABCD, 16);
    assert_int_equal(written_size(&writer), 2);
    assert_int_equal(bytes[1], 0x55);
    assert_int_equal(take_bits(&reader, 16), 0xCD);
    assert_false(was_read_exactly(&reader));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_width_comes_back_at_every_offset),
        cmocka_unit_test(running_off_the_end_is_noted_and_touches_nothing),
    };

    return RUN_TESTS(tests);
}
