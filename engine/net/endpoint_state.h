/* An endpoint's members, for this folder alone. */

#ifndef NET_ENDPOINT_STATE_H
#define NET_ENDPOINT_STATE_H

#include "net/connection.h"
#include "net/deputy.h"

struct endpoint {
    ENetHost *host;
    endpoint_limits limits;
    connection *lines; /* one for each of the host's peers */
    peer_id last_id;

    ENetPacket *held;    /* that the last arrival points into */
    uint32_t read_count; /* since a poll last found nothing */
    uint32_t tended_at;  /* by ENet's clock */
    size_t uncounted;    /* the size of the last datagram that was sent */

    deputy second;
};

/* From now on each datagram is counted for its connection, and floods are kept from ENet. */
void watch_datagrams(endpoint *end);

/* After ENet may have sent something. */
void count_last_datagram(endpoint *end);

#endif
