/* The server's figures, for a person or as JSON. Counts are of all rounds together. */

#include "server/report.h"

#include "program/terminal.h"

#include <inttypes.h>
#include <stdio.h>

static match_counts total_counts(const server_report *report)
{
    return (match_counts){.kills = report->earlier.kills + report->current.kills,
                          .carves = report->earlier.carves + report->current.carves,
                          .fractures = report->earlier.fractures + report->current.fractures};
}

static double cpu_share(const server_report *report)
{
    return report->seconds > 0 ? report->cpu_seconds / report->seconds : 0;
}

void report_note_tick(server_report *report, const match_state *state, double milliseconds)
{
    if (state->tick < report->round_tick)
        report->earlier = total_counts(report);

    report->current = state->counts;
    report->round_tick = state->tick;
    timings_add(&report->tick_times, milliseconds);
}

void say_status(const server_report *report, const server *host)
{
    const match_state *state = match_get_state(server_match(host));
    server_stats stats = server_get_stats(host);
    match_counts counts = total_counts(report);
    uint32_t seconds = state->tick / TICKS_PER_SECOND;

    say("status: round %u at %u:%02u, %s %u, %s %u; players %u, flying %u, carves %" PRIu64
        ", fractures %" PRIu64,
        stats.round, seconds / 60, seconds % 60, side_name(SIDE_CONCORD), state->scores[SIDE_CONCORD],
        side_name(SIDE_DRIFT), state->scores[SIDE_DRIFT], stats.player_count, stats.flying_count,
        counts.carves, counts.fractures);
}

void print_report(const server_report *report)
{
    const server_stats *stats = &report->stats;
    match_counts counts = total_counts(report);

    printf("%" PRIu64 " ticks in %.1f s, up to round %u; players who joined: %" PRIu64 "\n", stats->ticks,
           report->seconds, stats->round, stats->joined);
    printf("%" PRIu64 " kills, %" PRIu64 " carves, %" PRIu64 " fractures; hash %016" PRIx64 "\n",
           counts.kills, counts.carves, counts.fractures, stats->geometry_hash);
    printf("a tick took %.3f ms at the median, and %.3f ms at the 99th percentile\n",
           timings_percentile(&report->tick_times, 0.5), timings_percentile(&report->tick_times, 0.99));
    printf("it used %.0f%% of a core, and sent a client %.1f KB/s at the most\n", 100 * cpu_share(report),
           stats->most_bytes_per_second / 1000);
}

void print_report_json(const server_report *report)
{
    const server_stats *stats = &report->stats;
    match_counts counts = total_counts(report);

    printf("{\"hash\": \"%016" PRIx64 "\", \"ticks\": %" PRIu64 ", \"rounds\": %u, \"port\": %u, ",
           stats->geometry_hash, stats->ticks, stats->round, stats->port);
    printf("\"kills\": %" PRIu64 ", \"carves\": %" PRIu64 ", \"fractures\": %" PRIu64 ", ", counts.kills,
           counts.carves, counts.fractures);
    printf("\"players\": %u, \"joined\": %" PRIu64 ", \"dropped\": %" PRIu64 ", \"fetches\": %" PRIu64 ", ",
           stats->player_count, stats->joined, stats->dropped, stats->fetches);
    printf("\"failures\": %" PRIu64 ", ", stats->failures);
    printf("\"bytes_per_second\": %.0f, \"seconds\": %.3f, \"cpu_share\": %.4f, ",
           stats->most_bytes_per_second, report->seconds, cpu_share(report));
    printf("\"tick_ms\": {\"median\": %.4f, \"p99\": %.4f}}\n", timings_percentile(&report->tick_times, 0.5),
           timings_percentile(&report->tick_times, 0.99));
}
