/* A listening endpoint and its callers in one thread, each with a tally of what has arrived. */

#ifndef NET_SUPPORT_GATHERING_H
#define NET_SUPPORT_GATHERING_H

#include "net/endpoint.h"
#include "net/support/relay.h"
#include "support/test.h"

enum {
    MOST_GUESTS = 24
};

#define PATIENCE_SECONDS 120.0

/* What one end has heard from another. Messages are checked as they come: whole, and in order. */
typedef struct tally {
    peer_id peer;
    bool has_arrived, has_parted;
    uint32_t reason;
    uint32_t sent[2], taken[2]; /* counts, by way of delivery */
    uint32_t newest_latest;
    size_t last_size;
} tally;

typedef struct guest {
    endpoint *end;
    bool is_asleep; /* it is not polled */
    tally of_host, at_host;
} guest;

typedef struct gathering {
    endpoint *host;
    bool is_host_asleep;
    relay *between; /* NULL for direct connections */
    uint16_t port;  /* that guests call */
    endpoint_limits guest_limits;
    guest guests[MOST_GUESTS];
    uint32_t guest_count;
} gathering;

/* `weather` is NULL for no relay. Guests take any size and rate, and the same silence. */
gathering gathering_open(endpoint_limits limits, const relay_weather *weather);
void gathering_close(gathering *party);

/* The first only calls. The second also waits until both ends have arrived. */
guest *gathering_call(gathering *party);
guest *gathering_admit(gathering *party);

/* Polls all who are awake, and lets a few milliseconds pass. */
void gathering_step(gathering *party);

#define STEP_UNTIL(party, condition)                                            \
    for (double deadline = clock_seconds() + PATIENCE_SECONDS; !(condition);) { \
        if (clock_seconds() > deadline)                                         \
            fail_with("%s never came to hold", #condition);                     \
        gathering_step(party);                                                  \
    }

void gathering_wait(gathering *party, double seconds);

/* Sends the next numbered message to the peer of that tally. */
void send_numbered(endpoint *end, tally *line, delivery way, size_t size);

#endif
