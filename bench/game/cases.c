/* A tick is the bots' thinking, the match's step, and all the geometry that it changes. Its peers are its
   shares of a frame, and the match's own earlier minutes. */

#include "game/cases.h"

#include "core/compiler.h"
#include "game/battle.h"

enum {
    STRETCH_SECONDS = 300,
    LONG_STRETCHES = 6,
};

static const double frame = 1000.0 / 60;

static void report_all(bench *report, const bench_case *cases, size_t count)
{
    for (size_t i = 0; i < count; i++)
        bench_report(report, &cases[i]);
}

static void run_ticks(bench *report)
{
    battle *fight = battle_open(1);
    battle_figures played = battle_play(fight, STRETCH_SECONDS);

    const bench_case cases[] = {
        {"game/tick-median", "ms", played.median, frame / 8, "an eighth of a 60 Hz frame", "1"},
        {"game/tick-p99", "ms", played.p99, frame / 2, "half of a 60 Hz frame", "1"},
        {"game/tick-p99.9", "ms", played.p999, frame, "a 60 Hz frame", NULL},
        {"game/tick-carves", "1/s", played.carves_per_second, .goal = "10 or more"},
        {"game/tick-shatter-interval", "s", played.seconds_per_shatter, .goal = "10 or less"},
    };

    report_all(report, cases, COUNT_OF(cases));
    battle_close(fight);
}

static void run_long_match(bench *report)
{
    static const char peer[] = "minutes 5 to 10 of the same match";

    battle *fight = battle_open(2);
    battle_figures stretches[LONG_STRETCHES];

    for (int i = 0; i < LONG_STRETCHES; i++)
        stretches[i] = battle_play(fight, STRETCH_SECONDS);

    battle_figures early = stretches[1], late = stretches[LONG_STRETCHES - 1];

    const bench_case cases[] = {
        {"game/long-median", "ms", late.median, early.median, peer, "about 1"},
        {"game/long-p99", "ms", late.p99, early.p99, peer, "about 1"},
        {"game/long-memory", "MB", late.megabytes, early.megabytes, peer, "about 1"},
        {"game/long-memory-at-start", "MB", stretches[0].megabytes, .peer_name = NULL},
    };

    report_all(report, cases, COUNT_OF(cases));
    battle_close(fight);
}

void bench_game(bench *report)
{
    static const bench_group groups[] = {{"game/tick", run_ticks}, {"game/long", run_long_match}};

    bench_run_groups(report, groups, COUNT_OF(groups));
}
