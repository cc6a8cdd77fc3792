/* One end of any number of connections over UDP. It never blocks unless asked to. One thread uses each. */

#ifndef NET_ENDPOINT_H
#define NET_ENDPOINT_H

#include <scree/base.h>

typedef struct endpoint endpoint;

/* Counted from 1, and never used again by its endpoint. */
typedef uint32_t peer_id;

typedef enum delivery {
    DELIVER_SURELY, /* once, and in order */
    DELIVER_LATEST, /* perhaps not at all, and never after a later one; up to 32 KB */
} delivery;

/* Why a connection ended. Both ends learn the same reason, if they can. */
typedef enum parting_reason {
    PARTING_SILENCE, /* the other end has vanished, or was never there */
    PARTING_GOODBYE,
    PARTING_OVERSIZED,
    PARTING_FLOOD,
    PARTING_BACKLOG, /* it does not take what it is sent */
    PARTING_GARBLED, /* it speaks ENet, but is no endpoint */
    PARTING_NO_ROOM,
    FIRST_OWN_PARTING = 16, /* those from here up are the user's */
} parting_reason;

/* What an endpoint puts up with from each peer. */
typedef struct endpoint_limits {
    uint32_t peer_count; /* of one that listens */
    uint32_t message_size;

    /* By the clock, with bursts of five seconds' worth, and at most 1,024 behind a lost one; 0 for no limit.
     */
    uint32_t messages_per_second;
    double silence_seconds;
} endpoint_limits;

typedef enum arrival_kind {
    ARRIVAL_PEER,
    ARRIVAL_MESSAGE,
    ARRIVAL_PARTING, /* the last of its peer. A connection that could not be made has only this */
} arrival_kind;

typedef struct arrival {
    arrival_kind kind;
    peer_id peer;
    delivery way;
    const uint8_t *bytes; /* valid until the next poll */
    size_t size;
    uint32_t reason; /* a parting */
} arrival;

typedef struct peer_traffic {
    /* With all headers, UDP's and IP's too, and all that was sent again. */
    uint64_t sent_bytes, received_bytes;

    double seconds; /* since its first datagram, as of the last poll */
    double round_trip_seconds;
    char address[64]; /* ADDRESS:PORT */
} peer_traffic;

/* At ADDRESS:PORT or HOST:PORT. To listen, port 0 takes any that is free. They return NULL on failure.
   The call goes out with the first poll. */
endpoint *endpoint_listen(const char *address, const endpoint_limits *limits, scree_error *error);
endpoint *endpoint_connect(const char *address, const endpoint_limits *limits, scree_error *error);

/* Says goodbye to all peers, and waits a moment for what is under way. Accepts NULL. */
void endpoint_close(endpoint *end);

uint16_t endpoint_port(const endpoint *end);

/* Gives the next arrival, or false if none comes within that many seconds. With 0 seconds it gives false
   now and then even in a flood, so a loop over it ends. */
bool endpoint_poll(endpoint *end, double seconds, arrival *next);

/* Around work that may take long. Meanwhile a thread answers the peers, so that none takes this end for
   silent, and keeps what arrives for later polls. No other call may come between the two. */
void endpoint_step_away(endpoint *end);
void endpoint_come_back(endpoint *end);

/* Queues a message until the next flush or poll. A peer that is gone is no error, but one that has not
   arrived yet is. */
scree_status endpoint_send(endpoint *end, peer_id peer, delivery way, const void *bytes, size_t size,
                           scree_error *error);
void endpoint_flush(endpoint *end);

/* What was sent surely still reaches the peer. Nothing more arrives from it, not even its parting. */
void endpoint_drop(endpoint *end, peer_id peer, uint32_t reason);

/* Zero for a peer that is gone. */
peer_traffic endpoint_traffic(const endpoint *end, peer_id peer);

#endif
