/* A match's figures, for a person or as JSON. */

#include "game/shell/report.h"

#include <inttypes.h>

match_report report_of(const match_source *source, bool is_networked, const timings *tick_times)
{
    const match_state *state = source->state;

    return (match_report){.hash = source->hash(source),
                          .ticks = state->tick,
                          .scores = {state->scores[SIDE_CONCORD], state->scores[SIDE_DRIFT]},
                          .has_ended = state->has_ended,
                          .winner = state->winner,
                          .counts = state->counts,
                          .median_milliseconds = timings_percentile(tick_times, 0.5),
                          .p99_milliseconds = timings_percentile(tick_times, 0.99),
                          .is_networked = is_networked,
                          .link = is_networked ? client_get_stats(source) : (client_stats){0}};
}

void print_report(const match_report *report)
{
    uint32_t seconds = report->ticks / TICKS_PER_SECOND;

    printf("%s %u, %s %u after %u:%02u (%u ticks)", side_name(SIDE_CONCORD), report->scores[SIDE_CONCORD],
           side_name(SIDE_DRIFT), report->scores[SIDE_DRIFT], seconds / 60, seconds % 60, report->ticks);

    if (report->has_ended && report->winner == SIDE_COUNT)
        printf(": a draw");
    else if (report->has_ended)
        printf(": %s wins", side_name(report->winner));

    printf("\n%" PRIu64 " kills, %" PRIu64 " carves, %" PRIu64 " fractures; hash %016" PRIx64 "\n",
           report->counts.kills, report->counts.carves, report->counts.fractures, report->hash);
    printf("a tick took %.3f ms at the median, and %.3f ms at the 99th percentile\n",
           report->median_milliseconds, report->p99_milliseconds);

    if (report->is_networked)
        printf("%" PRIu64 " hash checks, %" PRIu64 " desyncs; %.0f bytes a second from the server\n",
               report->link.hash_checks, report->link.desyncs, report->link.bytes_per_second);
}

void print_report_json(const match_report *report)
{
    printf("{\"hash\": \"%016" PRIx64 "\", \"kills\": %" PRIu64 ", \"carves\": %" PRIu64
           ", \"fractures\": %" PRIu64 ", \"tick_ms\": {\"median\": %.4f, \"p99\": %.4f}",
           report->hash, report->counts.kills, report->counts.carves, report->counts.fractures,
           report->median_milliseconds, report->p99_milliseconds);

    if (report->is_networked)
        printf(", \"hash_checks\": %" PRIu64 ", \"desyncs\": %" PRIu64 ", \"bytes_per_second\": %.1f",
               report->link.hash_checks, report->link.desyncs, report->link.bytes_per_second);

    printf("}\n");
}
