/* An ENet host, with a connection beside each of its peers. */

#include "net/endpoint.h"

#include "core/error.h"
#include "core/vector.h"
#include "net/address.h"
#include "net/endpoint_state.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_PEERS = 1024,
    SPARE_PLACES = 16, /* for those who are being turned away, or are leaving */
    SPARE_WAITING_BYTES = 4 << 20,
    SOCKET_BUFFER_SIZE = 1 << 20,
    MOST_READS_IN_RUN = 32, /* each of up to 256 datagrams */
    LOOPBACK_NETWORK = 127,
};

#define CLOSING_RESENDS 6
#define LONGEST_CLOSING 5.0

static connection *line_of(const endpoint *end, const ENetPeer *peer)
{
    return &end->lines[peer - end->host->peers];
}

static connection *find_line(const endpoint *end, peer_id peer)
{
    for (size_t i = 0; peer != 0 && i < end->host->peerCount; i++)
        if (end->lines[i].now.id == peer)
            return &end->lines[i];

    return NULL;
}

static double seconds_since(uint32_t moment)
{
    return (uint32_t)(enet_time_get() - moment) / 1e3;
}

/* Opening */

static void destroy(endpoint *end)
{
    deputy_dismiss(&end->second);

    for (size_t i = 0; end->lines && i < end->host->peerCount; i++)
        connection_cut(&end->lines[i], PARTING_GOODBYE);

    if (end->held)
        enet_packet_destroy(end->held);

    if (end->host)
        enet_host_destroy(end->host);

    free(end->lines);
    free(end);
    enet_deinitialize();
}

static scree_status read_request(const char *address, const endpoint_limits *limits, ENetAddress *place,
                                 scree_error *error)
{
    TRY(REQUIRE(error, address));
    TRY(REQUIRE(error, limits));

    if (limits->peer_count > MOST_PEERS)
        return FAIL(error, SCREE_OUT_OF_RANGE, "an endpoint can have at most %d peers", MOST_PEERS);

    if (!(limits->silence_seconds > 0))
        return FAIL(error, SCREE_OUT_OF_RANGE, "an endpoint must put up with some silence");

    return address_read(address, place, error);
}

static scree_status explain_binding(const ENetAddress *place, int cause, scree_error *error)
{
    char text[32];

    address_write(place, text, sizeof text);
    return FAIL(error, SCREE_FILE_ERROR, "cannot listen at %s: %s", text,
                cause == EADDRINUSE      ? "the port is already in use"
                : cause == EADDRNOTAVAIL ? "that is not an address of this machine"
                                         : strerror(cause));
}

static scree_status open_host(endpoint *end, const ENetAddress *place, size_t place_count, scree_error *error)
{
    ENetHost *host = enet_host_create(place, place_count, CHANNEL_COUNT, 0, 0);

    if (!host)
        return explain_binding(place, errno, error);

    end->host = host;
    end->lines = calloc(place_count, sizeof *end->lines);
    TRY_MEMORY(end->lines);

    for (size_t i = 0; i < place_count; i++)
        end->lines[i] = (connection){.peer = &host->peers[i], .limits = &end->limits};

    host->maximumPacketSize = LARGEST_PACKET;
    host->maximumWaitingData = (size_t)end->limits.message_size + SPARE_WAITING_BYTES;
    watch_datagrams(end);
    (void)enet_socket_set_option(host->socket, ENET_SOCKOPT_RCVBUF, SOCKET_BUFFER_SIZE);

    end->tended_at = enet_time_get();
    return SCREE_OK;
}

/* Takes over the start of ENet that its caller made. */
static endpoint *create(const ENetAddress *place, size_t place_count, const endpoint_limits *limits,
                        scree_error *error)
{
    endpoint *end = calloc(1, sizeof *end);

    if (!end) {
        enet_deinitialize();
        error_explain(error, SCREE_OUT_OF_MEMORY);
        return NULL;
    }

    end->limits = *limits;

    if (error_explain(error, open_host(end, place, place_count, error)) == SCREE_OK)
        return end;

    destroy(end);
    return NULL;
}

/* Starts ENet, which looking up a host needs, and leaves it started only on success. */
static bool start(const char *address, const endpoint_limits *limits, ENetAddress *place, scree_error *error)
{
    if (enet_initialize() != 0) {
        error_record(error, SCREE_FILE_ERROR, NO_ELEMENT, "the system's network cannot be used");
        return false;
    }

    if (read_request(address, limits, place, error) == SCREE_OK)
        return true;

    enet_deinitialize();
    return false;
}

endpoint *endpoint_listen(const char *address, const endpoint_limits *limits, scree_error *error)
{
    ENetAddress place = {0};

    if (!start(address, limits, &place, error))
        return NULL;

    return create(&place, (size_t)limits->peer_count + SPARE_PLACES, limits, error);
}

static scree_status call(endpoint *end, const ENetAddress *target, const char *address, scree_error *error)
{
    if (target->port == 0 || target->host == ENET_HOST_ANY)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "cannot connect to %.60s: a zero is only for listening",
                    address);

    TRY_MEMORY(enet_host_connect(end->host, target, CHANNEL_COUNT, 0));
    end->lines[0].now.id = ++end->last_id;
    end->limits.peer_count = 0; /* nobody may call back */
    return SCREE_OK;
}

endpoint *endpoint_connect(const char *address, const endpoint_limits *limits, scree_error *error)
{
    ENetAddress target = {0};

    if (!start(address, limits, &target, error))
        return NULL;

    /* To reach this machine, nothing need be open to others. */
    bool is_local = ENET_NET_TO_HOST_32(target.host) >> 24 == LOOPBACK_NETWORK;
    ENetAddress place = {.host = is_local ? ENET_HOST_TO_NET_32(LOOPBACK_NETWORK << 24 | 1) : ENET_HOST_ANY};
    endpoint *end = create(&place, 1, limits, error);

    if (!end || error_explain(error, call(end, &target, address, error)) == SCREE_OK)
        return end;

    destroy(end);
    return NULL;
}

uint16_t endpoint_port(const endpoint *end)
{
    return end->host->address.port;
}

/* Polling */

static bool take_parting(endpoint *end, arrival *next)
{
    for (size_t i = 0; i < end->host->peerCount; i++) {
        connection_state *now = &end->lines[i].now;

        if (now->has_parted) {
            *next = (arrival){.kind = ARRIVAL_PARTING, .peer = now->id, .reason = now->reason};
            now->has_parted = false;
            now->id = 0;
            return true;
        }
    }

    return false;
}

static bool has_room(const endpoint *end)
{
    uint32_t count = 0;

    for (size_t i = 0; i < end->host->peerCount; i++)
        count += end->lines[i].now.id != 0;

    return count < end->limits.peer_count;
}

static bool take_peer(endpoint *end, connection *line, arrival *next)
{
    connection_open(line);

    if (line->now.id == 0 && !has_room(end)) {
        connection_leave(line, PARTING_NO_ROOM);
        return false;
    }

    if (line->now.id == 0)
        line->now.id = ++end->last_id;

    *next = (arrival){.kind = ARRIVAL_PEER, .peer = line->now.id};
    return true;
}

static bool take_event(endpoint *end, const ENetEvent *event, arrival *next)
{
    connection *line = line_of(end, event->peer);

    if (event->type == ENET_EVENT_TYPE_CONNECT)
        return take_peer(end, line, next);

    if (event->type == ENET_EVENT_TYPE_DISCONNECT) {
        connection_cut(line, event->data);
        return false;
    }

    if (connection_take(line, event->channelID, event->packet, next)) {
        end->held = event->packet;
        return true;
    }

    enet_packet_destroy(event->packet);
    return false;
}

/* Of what has been read already. */
static bool take_arrival(endpoint *end, arrival *next)
{
    for (ENetEvent event; !take_parting(end, next);) {
        if (enet_host_check_events(end->host, &event) <= 0)
            return false;

        if (take_event(end, &event, next))
            break;
    }

    return true;
}

static void tend_lines(endpoint *end)
{
    uint32_t now = enet_time_get();
    double seconds = (uint32_t)(now - end->tended_at) / 1e3;

    end->tended_at = now;

    for (size_t i = 0; i < end->host->peerCount; i++)
        connection_tend(&end->lines[i], seconds);
}

typedef enum reading {
    READ_NOTHING,
    READ_SOMETHING,
    READ_ARRIVAL,
} reading;

/* Sends what is due, and reads the socket. ENet's errors are of single datagrams, such as one too large. */
static reading exchange(endpoint *end, arrival *next)
{
    uint32_t datagrams_before = end->host->totalReceivedPackets;
    ENetEvent event;
    int result = enet_host_service(end->host, &event, 0);

    count_last_datagram(end);

    if (result > 0 && take_event(end, &event, next))
        return READ_ARRIVAL;

    return result != 0 || end->host->totalReceivedPackets != datagrams_before ? READ_SOMETHING : READ_NOTHING;
}

bool endpoint_poll(endpoint *end, double seconds, arrival *next)
{
    uint32_t began = enet_time_get();

    if (end->held)
        enet_packet_destroy(end->held);

    end->held = NULL;

    while (!take_arrival(end, next)) {
        /* A parting must be told before its place can be given to another. */
        tend_lines(end);

        if (take_parting(end, next))
            break;

        reading result = end->read_count++ < MOST_READS_IN_RUN ? exchange(end, next) : READ_NOTHING;

        if (result == READ_ARRIVAL)
            break;

        if (result == READ_SOMETHING)
            continue;

        double left = seconds - seconds_since(began);

        end->read_count = 0;

        if (!(left > 0))
            return false;

        nap_on_socket(end->host, (uint32_t)lesser(ceil(left * 1e3), NAP_MILLISECONDS));
    }

    return true;
}

void endpoint_step_away(endpoint *end)
{
    deputy_call(&end->second, end->host);
}

void endpoint_come_back(endpoint *end)
{
    deputy_relieve(&end->second);
    count_last_datagram(end);
}

/* Sending */

scree_status endpoint_send(endpoint *end, peer_id peer, delivery way, const void *bytes, size_t size,
                           scree_error *error)
{
    TRY(REQUIRE(error, end));

    if (size > 0)
        TRY(REQUIRE(error, bytes));

    connection *line = find_line(end, peer);

    return line && !line->now.has_parted ? connection_send(line, way, bytes, size, error) : SCREE_OK;
}

void endpoint_flush(endpoint *end)
{
    enet_host_flush(end->host);
    count_last_datagram(end);
}

void endpoint_drop(endpoint *end, peer_id peer, uint32_t reason)
{
    connection *line = find_line(end, peer);

    if (!line)
        return;

    connection_leave(line, reason);
    line->now.has_parted = false;
    line->now.id = 0;
}

peer_traffic endpoint_traffic(const endpoint *end, peer_id peer)
{
    const connection *line = find_line(end, peer);

    if (!line || line->now.has_parted)
        return (peer_traffic){0};

    peer_traffic traffic = {
        .sent_bytes = line->now.sent_bytes,
        .received_bytes = line->now.received_bytes,
        .seconds = line->now.age,
        .round_trip_seconds = line->peer->lastReceiveTime != 0 ? line->peer->roundTripTime / 1e3 : 0,
    };

    address_write(&line->peer->address, traffic.address, sizeof traffic.address);
    return traffic;
}

/* Closing */

static bool is_worth_waiting(const endpoint *end)
{
    for (size_t i = 0; i < end->host->peerCount; i++) {
        const connection *line = &end->lines[i];

        if (line->now.is_leaving && line->now.stall < CLOSING_RESENDS * connection_resend_seconds(line))
            return true;
    }

    return false;
}

void endpoint_close(endpoint *end)
{
    if (!end)
        return;

    uint32_t began = enet_time_get();
    arrival ignored;

    end->limits.peer_count = 0;

    for (size_t i = 0; i < end->host->peerCount; i++)
        endpoint_drop(end, end->lines[i].now.id, PARTING_GOODBYE);

    endpoint_flush(end);

    while (is_worth_waiting(end) && seconds_since(began) < LONGEST_CLOSING)
        (void)endpoint_poll(end, NAP_MILLISECONDS / 1e3, &ignored);

    destroy(end);
}
