/* Endpoints without sockets. This program defines all of net/endpoint.h itself, so a server and its clients
   talk through one list in memory, whatever their addresses. Time passes only when it is told to. */

#ifndef FUZZ_SUPPORT_MEMORY_NET_H
#define FUZZ_SUPPORT_MEMORY_NET_H

#include "net/endpoint.h"

/* A connection has the same peer's id at both of its ends. */
typedef struct net_route {
    peer_id peer;
    bool is_to_server;
} net_route;

/* What has been sent until now can be polled from now on. */
void net_pass_time(double seconds);

/* Of the latest endpoint_connect. */
peer_id net_newest_peer(void);

/* Sends a copy of the bytes, as if from the route's other end. */
void net_post(net_route route, delivery way, const void *bytes, size_t size);

/* Takes away the oldest message of this sort that is under way, and gives its bytes to free. NULL if there is
   none. */
uint8_t *net_intercept(net_route route, delivery way, size_t *size);

#endif
