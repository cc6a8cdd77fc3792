/* What the program says of a match when it ends. */

#ifndef GAME_SHELL_REPORT_H
#define GAME_SHELL_REPORT_H

#include "program/timings.h"
#include "rules/client/client.h"

#include <stdio.h>

typedef struct match_report {
    uint64_t hash;
    uint32_t ticks, scores[SIDE_COUNT];
    bool has_ended;
    side winner;
    match_counts counts;
    double median_milliseconds, p99_milliseconds; /* of a tick */

    bool is_networked;
    client_stats link;
} match_report;

match_report report_of(const match_source *source, bool is_networked, const timings *tick_times);

void print_report(const match_report *report);
void print_report_json(const match_report *report);

#endif
