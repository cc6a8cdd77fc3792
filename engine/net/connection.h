/* What an endpoint keeps for one of ENet's peers: its messages, its limits, and its end. */

#ifndef NET_CONNECTION_H
#define NET_CONNECTION_H

#include "net/cargo.h"
#include "net/endpoint.h"

#include <enet/enet.h>

enum {
    CHANNEL_COUNT = 2, /* one for each way of delivery */
    LARGEST_PIECE = 1 << 15,
    LARGEST_PACKET = LARGEST_PIECE + 2,
};

/* All that starts afresh when a peer's place is used again. Times are in seconds. */
typedef struct connection_state {
    peer_id id;      /* 0 unless the user knows of it, and has not yet learned of its end */
    bool is_begun;   /* its handshake has started */
    bool is_leaving; /* it has been told why, and nothing more is taken from it */
    bool is_garbled; /* it has sent a datagram that no endpoint would */

    bool has_parted; /* which the user has yet to learn */
    uint32_t reason;

    uint16_t last_sent, last_taken; /* the numbers of messages that go as the latest */
    uint8_t *gathered;              /* the pieces so far of a long message */
    size_t gathered_size, gathered_capacity;

    size_t backlog; /* bytes that were sent surely, and have no receipt yet */
    double stall;   /* since the backlog last shrank */
    double age, silence;
    double recent_messages, recent_datagrams; /* leaky buckets. A datagram counts for each parcel */

    uint64_t sent_bytes, received_bytes;
} connection_state;

typedef struct connection {
    ENetPeer *peer;
    const endpoint_limits *limits;
    connection_state now;
} connection;

/* When the handshake is done. */
void connection_open(connection *line);

scree_status connection_send(connection *line, delivery way, const uint8_t *bytes, size_t size,
                             scree_error *error);

/* True if the packet ends a message. That points into the packet, or is valid until the next one. */
bool connection_take(connection *line, uint8_t channel, const ENetPacket *packet, arrival *next);

/* Sizes are with all headers. A datagram that is not admitted is garbled, or part of a flood. */
bool connection_admit_datagram(connection *line, size_t size, cargo carried);
void connection_count_sent_datagram(connection *line, size_t size);

/* Lets time pass: sets when to send again, and ends the connection if it is beyond a limit. */
void connection_tend(connection *line, double seconds);

double connection_resend_seconds(const connection *line);

/* Tells the peer why, after all that was sent surely. */
void connection_leave(connection *line, uint32_t reason);

/* Ends it at once, with one datagram that may be lost. */
void connection_cut(connection *line, uint32_t reason);

/* Frees its place without a word to the peer. */
void connection_forget(connection *line);

#endif
