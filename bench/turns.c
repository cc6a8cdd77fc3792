#include "turns.h"

/* A side runs again until it has had this long, and its mean counts. */
enum {
    TURN_MILLISECONDS = 100
};

static double take_turn(bench_side player)
{
    double total = 0, count = 0;

    if (!player.time)
        return 0;

    while (total < TURN_MILLISECONDS) {
        total += player.time(player.work);
        count++;
    }

    return total / count;
}

/* The first turn of each side only warms it up. */
bench_case bench_compare(bench_side ours, bench_side other)
{
    double our_turns[1 + BENCH_TURNS], other_turns[1 + BENCH_TURNS];

    for (int i = 0; i <= BENCH_TURNS; i++) {
        our_turns[i] = take_turn(ours);
        other_turns[i] = take_turn(other);
    }

    return (bench_case){.unit = "ms",
                        .ours = bench_median(our_turns + 1, BENCH_TURNS),
                        .peer = bench_median(other_turns + 1, BENCH_TURNS)};
}

void bench_report_as(bench *report, bench_case result, const char *name, const char *other, const char *goal)
{
    result.name = name;
    result.peer_name = other;
    result.goal = goal;
    bench_report(report, &result);
}
