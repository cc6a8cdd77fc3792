/* How a client's controls wait for their ticks. Each input's pitch is its number. */

#include "rules/server/input_queue.h"
#include "support/test.h"

static void deliver(input_queue *queue, uint32_t last, uint32_t tapped)
{
    input_packet packet = {.last_input = last};

    for (uint32_t number = last; number > 0 && packet.count < MOST_INPUTS_IN_PACKET; number--)
        packet.controls[packet.count++] =
            (ship_controls){.pitch = (int16_t)number, .buttons = number == tapped ? BUTTON_ABILITY : 0};

    input_queue_add(queue, &packet);
}

TEST(lost_and_stale_packets_lose_and_repeat_no_input)
{
    input_queue queue = {0};

    deliver(&queue, 1, 0);
    deliver(&queue, 9, 0);
    deliver(&queue, 4, 0);
    deliver(&queue, 9, 0);

    for (int number = 1; number <= 9; number++) {
        assert_int_equal(input_queue_take(&queue).pitch, number);
        assert_int_equal(queue.flown, number);
    }
}

TEST(a_dry_queue_repeats_for_a_while_and_then_lets_go)
{
    input_queue queue = {0};

    deliver(&queue, 1, 0);

    for (int i = 0; i <= MOST_REPEATS; i++)
        assert_int_equal(input_queue_take(&queue).pitch, 1);

    assert_int_equal(input_queue_take(&queue).pitch, 0);
    assert_int_equal(queue.flown, 1);

    deliver(&queue, 100, 0);
    assert_int_equal(input_queue_take(&queue).pitch, 100 - MOST_INPUTS_IN_PACKET + 1);
}

TEST(a_backlog_is_trimmed_and_no_tap_in_it_is_lost)
{
    for (uint32_t tapped = 1; tapped < 90; tapped++) {
        input_queue queue = {0};
        uint32_t sent = 0, taps = 0;

        while (sent < 40)
            deliver(&queue, ++sent, tapped);

        for (int i = 0; i < 2 * TICKS_PER_TRIM; i++) {
            deliver(&queue, ++sent, tapped);
            taps += input_queue_take(&queue).buttons == BUTTON_ABILITY;
            assert_that(sent - queue.flown < MOST_WAITING_INPUTS);
        }

        assert_int_equal(taps, 1);
        assert_that(sent - queue.flown < INPUT_CUSHION);
    }
}

TEST(what_jitter_needs_is_not_trimmed)
{
    input_queue queue = {0};

    for (uint32_t tick = 0; tick < 600; tick++) {
        if (tick % 6 == 0)
            deliver(&queue, tick + 6, 0);

        assert_int_equal(input_queue_take(&queue).pitch, tick + 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lost_and_stale_packets_lose_and_repeat_no_input),
        cmocka_unit_test(a_dry_queue_repeats_for_a_while_and_then_lets_go),
        cmocka_unit_test(a_backlog_is_trimmed_and_no_tap_in_it_is_lost),
        cmocka_unit_test(what_jitter_needs_is_not_trimmed),
    };

    return RUN_TESTS(tests);
}
