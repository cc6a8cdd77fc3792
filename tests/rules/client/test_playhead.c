/* The shown time follows a server's through jitter, loss, drift and stalls. */

#include "core/random.h"
#include "rules/client/playhead.h"
#include "support/test.h"

#include <math.h>

enum {
    TICKS = 6000,
    SETTLING_TICKS = 300,
    PERIOD = 3,
};

typedef struct pacing {
    double slowest, fastest, longest_delay;
    uint32_t guesses, uneven_beats;
} pacing;

/* The server's clock runs at `rate`, and a snapshot is up to `jitter` ticks late. */
static pacing follow(double rate, double jitter, double loss)
{
    static uint32_t arrivals[TICKS];

    random_stream dice = {7};
    pacing seen = {.slowest = INFINITY};
    playhead head = {0};
    uint32_t newest = 0;

    for (uint32_t i = 0; i < TICKS; i++)
        arrivals[i] = 0;

    for (uint32_t tick = 100;; tick += PERIOD) {
        double at = (tick - 100) / rate + random_between(&dice, 0, jitter);

        if (at >= TICKS)
            break;

        if (random_between(&dice, 0, 1) >= loss)
            arrivals[(uint32_t)at] = tick;
    }

    for (uint32_t i = 0; i < TICKS; i++) {
        playhead before = head;

        newest = arrivals[i] > newest ? arrivals[i] : newest;

        if (newest > 0)
            playhead_advance(&head, newest);

        if (i < SETTLING_TICKS)
            continue;

        seen.slowest = fmin(seen.slowest, head.shown - before.shown);
        seen.fastest = fmax(seen.fastest, head.shown - before.shown);
        seen.longest_delay = fmax(seen.longest_delay, 100 + i * rate - head.shown);
        seen.guesses += head.shown > newest;
        seen.uneven_beats += head.beat != before.beat + 1;
    }

    return seen;
}

TEST(steady_snapshots_are_shown_steadily_a_tenth_of_a_second_late)
{
    pacing seen = follow(1, 0, 0);

    assert_near(seen.slowest, 1, 1e-6);
    assert_near(seen.fastest, 1, 1e-6);
    assert_near(seen.longest_delay, USUAL_DELAY, 0.01);
    assert_int_equal(seen.guesses + seen.uneven_beats, 0);
}

TEST(jitter_and_loss_hardly_change_the_pace)
{
    pacing seen = follow(1, 4, 0.1);

    assert_that(seen.slowest > 0.95 && seen.fastest < 1.05);
    assert_that(seen.longest_delay < 12);
    assert_that(seen.guesses < TICKS / 50);
    assert_int_equal(seen.uneven_beats, 0);
}

TEST(a_server_whose_clock_differs_is_followed)
{
    for (int sign = -1; sign <= 1; sign += 2) {
        pacing seen = follow(1 + sign * 0.02, 0, 0);

        assert_that(seen.longest_delay < 12);
        assert_int_equal(seen.guesses, 0);
    }
}

TEST(time_stops_in_a_silence_and_leaps_after_it)
{
    playhead head = {0};

    for (uint32_t i = 0; i < 200; i++)
        playhead_advance(&head, 100);

    assert_near(head.shown, 100 + LONGEST_GUESS, 0.5);

    playhead_advance(&head, 400);
    assert_near(head.shown, 400 - USUAL_DELAY, 1);
    assert_int_equal(head.beat, (uint32_t)head.shown);
}

TEST(a_server_that_has_paused_is_followed_again)
{
    playhead head = {0};

    for (uint32_t i = 0; i < 200; i++)
        playhead_advance(&head, 100);

    for (uint32_t tick = 100; tick <= 400; tick++)
        playhead_advance(&head, tick - (tick - 100) % PERIOD);

    assert_near(head.shown, 400 - USUAL_DELAY, 1.5);
}

TEST(it_stops_at_the_last_tick_that_can_be_counted)
{
    playhead head = {0};

    for (int i = 0; i < 4 * LONGEST_GUESS; i++) {
        playhead_advance(&head, UINT32_MAX - 1);
        assert_that(head.shown <= UINT32_MAX && head.beat > UINT32_MAX / 2);
    }

    assert_that(head.shown == UINT32_MAX);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steady_snapshots_are_shown_steadily_a_tenth_of_a_second_late),
        cmocka_unit_test(jitter_and_loss_hardly_change_the_pace),
        cmocka_unit_test(a_server_whose_clock_differs_is_followed),
        cmocka_unit_test(time_stops_in_a_silence_and_leaps_after_it),
        cmocka_unit_test(a_server_that_has_paused_is_followed_again),
        cmocka_unit_test(it_stops_at_the_last_tick_that_can_be_counted),
    };

    return RUN_TESTS(tests);
}
