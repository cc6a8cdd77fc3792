/* Sixteen players fight for a minute. Then one makes way for a newcomer, who needs all the damage so far, and
   they fight for another. The peers are the budgets. */

#include "net/cases.h"

#include "core/compiler.h"
#include "core/vector.h"
#include "net/party.h"

enum {
    STRETCH_SECONDS = 60,
    BUDGET_KILOBYTES_PER_SECOND = 32,
};

static void run_party(bench *report)
{
    static const char budget[] = "the budget for a client";

    party *all = party_open(1);
    party_figures early = party_play(all, STRETCH_SECONDS);

    party_replace_player(all);

    party_figures late = party_play(all, STRETCH_SECONDS);

    party_close(all);

    double busiest = greater(early.most_bytes_per_second, late.most_bytes_per_second);
    double peak = greater(early.peak_bytes_per_second, late.peak_bytes_per_second);

    const bench_case cases[] = {
        {"net/server-cpu", "cores", greater(early.core_share, late.core_share), 0.5, "half of a core", "1"},
        {"net/server-tick-p99", "ms", greater(early.tick_p99, late.tick_p99), 1000.0 / 60, "a tick", NULL},
        {"net/busiest-client", "KB/s", busiest / 1000, BUDGET_KILOBYTES_PER_SECOND, budget, "1"},
        {"net/busiest-second", "KB/s", peak / 1000, .peer_name = NULL},
        {"net/late-joiner", "KB/s", late.newest_bytes_per_second / 1000, BUDGET_KILOBYTES_PER_SECOND, budget,
         "1"},
        {"net/late-joiner-wait", "s", late.newest_seconds_to_join, .peer_name = NULL},
        {"net/carves", "1/s", (early.carves_per_second + late.carves_per_second) / 2, .peer_name = NULL},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++)
        bench_report(report, &cases[i]);
}

void bench_net(bench *report)
{
    static const bench_group groups[] = {{"net/", run_party}};

    bench_run_groups(report, groups, COUNT_OF(groups));
}
