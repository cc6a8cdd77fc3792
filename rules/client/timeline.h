/* The last snapshots, and the match between them: its scores, ships, shots and events. Times are in ticks. */

#ifndef RULES_CLIENT_TIMELINE_H
#define RULES_CLIENT_TIMELINE_H

#include "rules/client/easing.h"
#include "rules/protocol/snapshots.h"

enum {
    KEPT_FRAMES = 16,
    MOST_WAITING_EVENTS = 4 * MOST_EVENTS,
};

typedef struct ship_trace {
    bool is_known;
    placement truth; /* by the frames, at the time that was last shown */
    easing rest;
    uint32_t fell_at; /* the tick of its last end that was shown */
} ship_trace;

/* Zeroed is empty. */
typedef struct timeline {
    match_state frames[KEPT_FRAMES]; /* a ring */
    uint32_t frame_count;            /* ever */

    timed_event events[MOST_WAITING_EVENTS];
    uint32_t event_count;

    ship_trace traces[MOST_SHIPS];
    double now;
} timeline;

/* Each must be later than the last. */
void timeline_hear(timeline *line, const snapshot *news);

/* NULL before the first. */
const match_state *timeline_newest(const timeline *line);

/* Once a tick, from the first snapshot on. It writes all of the state: what snapshots lack is zero. */
void timeline_show(timeline *line, double now, match_state *state);

#endif
