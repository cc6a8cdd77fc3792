#include "fuzz/support/memory_net.h"

#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct endpoint {
    peer_id peer;    /* 0 for the server's */
    uint8_t *polled; /* the bytes of the last arrival */
};

typedef struct parcel {
    struct parcel *next;
    bool is_to_server, is_due;
    arrival contents;
    uint8_t *bytes; /* in a block of exactly their size */
} parcel;

enum {
    MOST_PEERS = 256
};

/* Closing the server's endpoint, which must be the last, starts it afresh. */
static struct {
    parcel *first;
    double now;
    peer_id newest_peer;
    double connected_at[MOST_PEERS];
    bool is_connected[MOST_PEERS];
} net;

static void enqueue(bool is_to_server, arrival contents)
{
    parcel **end = &net.first;

    while (*end)
        end = &(*end)->next;

    *end = test_allocate(1, sizeof(parcel));
    **end = (parcel){.is_to_server = is_to_server, .contents = contents};
    (*end)->bytes = malloc(contents.size > 0 ? contents.size : 1);
    assert_that((*end)->bytes != NULL);

    if (contents.size > 0)
        memcpy((*end)->bytes, contents.bytes, contents.size);
}

/* Takes the parcel out of the list, and gives its bytes to free. */
static uint8_t *unpack(parcel **link, arrival *contents)
{
    parcel *taken = *link;
    uint8_t *bytes = taken->bytes;

    *link = taken->next;
    *contents = taken->contents;
    contents->bytes = bytes;
    free(taken);
    return bytes;
}

static bool is_on_route(const parcel *each, net_route route)
{
    return each->is_to_server == route.is_to_server && each->contents.peer == route.peer;
}

static void clear_route(net_route route)
{
    arrival ignored;

    for (parcel **link = &net.first; *link;) {
        if (is_on_route(*link, route))
            free(unpack(link, &ignored));
        else
            link = &(*link)->next;
    }
}

void net_pass_time(double seconds)
{
    net.now += seconds;

    for (parcel *each = net.first; each; each = each->next)
        each->is_due = true;
}

peer_id net_newest_peer(void)
{
    return net.newest_peer;
}

void net_post(net_route route, delivery way, const void *bytes, size_t size)
{
    if (net.is_connected[route.peer])
        enqueue(route.is_to_server, (arrival){ARRIVAL_MESSAGE, route.peer, way, bytes, size, 0});
}

uint8_t *net_intercept(net_route route, delivery way, size_t *size)
{
    for (parcel **link = &net.first; *link; link = &(*link)->next) {
        arrival contents = (*link)->contents;

        if (is_on_route(*link, route) && contents.kind == ARRIVAL_MESSAGE && contents.way == way) {
            *size = contents.size;
            return unpack(link, &contents);
        }
    }

    return NULL;
}

/* The endpoints */

endpoint *endpoint_listen(const char *address, const endpoint_limits *limits, scree_error *error)
{
    (void)address, (void)limits, (void)error;
    return test_allocate(1, sizeof(endpoint));
}

endpoint *endpoint_connect(const char *address, const endpoint_limits *limits, scree_error *error)
{
    endpoint *end = endpoint_listen(address, limits, error);

    end->peer = ++net.newest_peer;
    assert_that(end->peer < MOST_PEERS);
    net.is_connected[end->peer] = true;
    net.connected_at[end->peer] = net.now;
    enqueue(true, (arrival){.kind = ARRIVAL_PEER, .peer = end->peer});
    enqueue(false, (arrival){.kind = ARRIVAL_PEER, .peer = end->peer});
    return end;
}

void endpoint_drop(endpoint *end, peer_id peer, uint32_t reason)
{
    bool is_server = end->peer == 0;

    clear_route((net_route){peer, is_server});

    if (net.is_connected[peer])
        enqueue(!is_server, (arrival){.kind = ARRIVAL_PARTING, .peer = peer, .reason = reason});

    net.is_connected[peer] = false;
}

void endpoint_close(endpoint *end)
{
    arrival ignored;

    if (!end)
        return;

    if (end->peer != 0) {
        endpoint_drop(end, end->peer, PARTING_GOODBYE);
    } else {
        while (net.first)
            free(unpack(&net.first, &ignored));

        memset(&net, 0, sizeof net);
    }

    free(end->polled);
    free(end);
}

bool endpoint_poll(endpoint *end, double seconds, arrival *next)
{
    (void)seconds;

    for (parcel **link = &net.first; *link && (*link)->is_due; link = &(*link)->next) {
        if (end->peer == 0 ? (*link)->is_to_server : is_on_route(*link, (net_route){end->peer, false})) {
            free(end->polled);
            end->polled = unpack(link, next);
            return true;
        }
    }

    return false;
}

scree_status endpoint_send(endpoint *end, peer_id peer, delivery way, const void *bytes, size_t size,
                           scree_error *error)
{
    (void)error;
    assert_that(peer > 0 && peer <= net.newest_peer);
    net_post((net_route){peer, end->peer != 0}, way, bytes, size);
    return SCREE_OK;
}

peer_traffic endpoint_traffic(const endpoint *end, peer_id peer)
{
    peer_traffic traffic = {0};

    (void)end;

    if (net.is_connected[peer]) {
        traffic.seconds = net.now - net.connected_at[peer];
        (void)snprintf(traffic.address, sizeof traffic.address, "127.0.0.1:%u", peer);
    }

    return traffic;
}

uint16_t endpoint_port(const endpoint *end)
{
    (void)end;
    return 0;
}

void endpoint_flush(endpoint *end)
{
    (void)end;
}

void endpoint_step_away(endpoint *end)
{
    (void)end;
}

void endpoint_come_back(endpoint *end)
{
    (void)end;
}
