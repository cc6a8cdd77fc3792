/* The part of a snapshot that tells what happened. An event is sent again only when its packet is known to be
   lost. A reader takes no packet older than its newest, so that is final, and no event can come twice. */

#ifndef RULES_PROTOCOL_SNAPSHOT_EVENTS_H
#define RULES_PROTOCOL_SNAPSHOT_EVENTS_H

#include "rules/protocol/snapshot/frame.h"

enum {
    MOST_QUEUED_EVENTS = 512
};

typedef struct queued_event {
    timed_event timed;
    uint32_t sent_in; /* the snapshot's number, or 0 while it waits */
} queued_event;

/* Those that have not arrived, as far as is known. Zeroed is empty. */
typedef struct event_queue {
    queued_event items[MOST_QUEUED_EVENTS];
    uint32_t count;
} event_queue;

void queue_events(event_queue *queue, const match_state *state, int32_t viewer);

/* Those that were in this snapshot are done with, or wait again. */
void settle_events(event_queue *queue, uint32_t number, bool was_lost);

void put_events(frame_draft *draft, event_queue *queue);
bool take_events(frame_reading *reading);

#endif
