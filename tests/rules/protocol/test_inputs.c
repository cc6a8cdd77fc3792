/* Packets of inputs. */

#include "rules/protocol/inputs.h"

#include "core/random.h"
#include "support/test.h"

static int16_t draw_axis(random_stream *random)
{
    int32_t within = (int32_t)random_below(random, 2 * FULL_AXIS + 1) - FULL_AXIS;

    return (int16_t)(random_below(random, 2) ? within : FULL_AXIS * ((int32_t)random_below(random, 3) - 1));
}

static input_packet draw_packet(random_stream *random)
{
    input_packet packet = {0};

    packet.round = (uint32_t)random_bits(random);
    packet.last_input = (uint32_t)random_bits(random) | 16;
    packet.last_snapshot = (uint32_t)random_bits(random);
    packet.earlier_snapshots = (uint32_t)random_bits(random);
    packet.count = random_below(random, MOST_INPUTS_IN_PACKET + 1);

    for (ship_controls *one = packet.controls; one < packet.controls + packet.count; one++) {
        int16_t *axes[] = {&one->pitch, &one->yaw, &one->roll, &one->thrust, &one->strafe, &one->lift};

        for (size_t i = 0; i < COUNT_OF(axes); i++)
            *axes[i] = draw_axis(random);

        one->buttons = (uint8_t)(random_bits(random) & ALL_BUTTONS);
    }

    return packet;
}

static void expect_same(const input_packet *a, const input_packet *b)
{
    assert_that(a->round == b->round && a->last_input == b->last_input && a->count == b->count);
    assert_that(a->last_snapshot == b->last_snapshot && a->earlier_snapshots == b->earlier_snapshots);

    for (uint32_t i = 0; i < a->count; i++)
        assert_memory_equal(&a->controls[i], &b->controls[i], offsetof(ship_controls, buttons) + 1);
}

static void expect_refused(const uint8_t *bytes, size_t size)
{
    scree_error error = {0};
    input_packet read;

    assert_int_equal(inputs_read(bytes, size, &read, &error), SCREE_BAD_DATA);
    assert_error(&error, SCREE_BAD_DATA);
}

TEST(a_packet_comes_back_exactly_and_at_no_other_size)
{
    random_stream random = {1};

    for (int i = 0; i < 300; i++) {
        uint8_t bytes[LARGEST_INPUT_PACKET + 1] = {0};
        input_packet packet = draw_packet(&random), read;
        size_t size = inputs_write(&packet, bytes);

        assert_ok(inputs_read(bytes, size, &read, NULL));
        expect_same(&read, &packet);

        for (size_t other = 0; other <= size + 1; other++)
            if (other != size)
                expect_refused(bytes, other);
    }
}

TEST(steady_controls_are_cheap_and_the_wildest_fit)
{
    input_packet packet = {.last_input = 100, .count = MOST_INPUTS_IN_PACKET};
    uint8_t bytes[LARGEST_INPUT_PACKET];

    for (int i = 0; i < MOST_INPUTS_IN_PACKET; i++)
        packet.controls[i] = (ship_controls){1, 1, 1, 1, 1, 1, 1};

    assert_that(inputs_write(&packet, bytes) < 45);

    for (int i = 0; i < MOST_INPUTS_IN_PACKET; i += 2)
        packet.controls[i] = (ship_controls){2, 2, 2, 2, 2, 2, 2};

    assert_in_range(inputs_write(&packet, bytes), 170, LARGEST_INPUT_PACKET);
}

TEST(impossible_inputs_are_refused)
{
    static const ship_controls impossible[] = {
        {.pitch = FULL_AXIS + 1},     {.yaw = -FULL_AXIS - 1}, {.roll = INT16_MIN},
        {.thrust = INT16_MAX},        {.strafe = 2000},        {.lift = -2000},
        {.buttons = ALL_BUTTONS + 1},
    };
    uint8_t bytes[LARGEST_INPUT_PACKET];

    for (size_t i = 0; i < COUNT_OF(impossible); i++) {
        input_packet packet = {.last_input = 100, .count = MOST_INPUTS_IN_PACKET};

        packet.controls[i] = impossible[i];
        expect_refused(bytes, inputs_write(&packet, bytes));
    }

    expect_refused(bytes, inputs_write(&(input_packet){.last_input = 2, .count = 3}, bytes));
}

TEST(damaged_bytes_are_refused_or_possible)
{
    random_stream random = {2};
    uint32_t accepted = 0;

    for (int i = 0; i < 20000; i++) {
        uint8_t bytes[LARGEST_INPUT_PACKET];
        input_packet packet = draw_packet(&random);
        uint32_t size = (uint32_t)inputs_write(&packet, bytes);

        for (int k = i % 2 ? 1 : 200; k > 0; k--) {
            uint32_t place = random_below(&random, size);

            bytes[place] = (uint8_t)random_bits(&random);
        }

        if (inputs_read(bytes, size, &packet, NULL) != SCREE_OK)
            continue;

        accepted++;
        assert_that(packet.count <= MOST_INPUTS_IN_PACKET);

        for (const ship_controls *one = packet.controls; one < packet.controls + packet.count; one++)
            assert_that(one->pitch <= FULL_AXIS && one->lift >= -FULL_AXIS && one->buttons <= ALL_BUTTONS);
    }

    assert_in_range(accepted, 1000, 10000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_packet_comes_back_exactly_and_at_no_other_size),
        cmocka_unit_test(steady_controls_are_cheap_and_the_wildest_fit),
        cmocka_unit_test(impossible_inputs_are_refused),
        cmocka_unit_test(damaged_bytes_are_refused_or_possible),
    };

    return RUN_TESTS(tests);
}
