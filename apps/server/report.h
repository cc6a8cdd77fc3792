/* What the server measures of its run, and says of it. */

#ifndef SERVER_REPORT_H
#define SERVER_REPORT_H

#include "program/timings.h"
#include "rules/server/server.h"

/* Zeroed is before the first tick. */
typedef struct server_report {
    timings tick_times;
    match_counts earlier, current; /* of the rounds that are over, and of this one */
    uint32_t round_tick;

    /* These are set at the end. */
    server_stats stats;
    double seconds, cpu_seconds;
} server_report;

void report_note_tick(server_report *report, const match_state *state, double milliseconds);

/* One line for the log. */
void say_status(const server_report *report, const server *host);

void print_report(const server_report *report);
void print_report_json(const server_report *report);

#endif
