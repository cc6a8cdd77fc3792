/* Watching the datagrams that ENet sends and receives. It counts them only for the whole host. But it offers
   each one that it sends to a compressor, and then stamps the peer with a time that it never reads. */

#include "net/endpoint_state.h"

enum {
    IP_AND_UDP_HEADER_SIZE = 28
};

/* Sending */

void count_last_datagram(endpoint *end)
{
    for (size_t i = 0; end->uncounted > 0 && i < end->host->peerCount; i++) {
        connection *line = &end->lines[i];

        if (line->peer->lastSendTime != 0) {
            connection_count_sent_datagram(line, end->uncounted);
            line->peer->lastSendTime = 0;
        }
    }

    end->uncounted = 0;
}

/* Returns 0, for a datagram that is to go as it is. */
static size_t ENET_CALLBACK
watch_sending(void *context, const ENetBuffer *parts, size_t part_count, size_t size,
              enet_uint8 *compressed, /* NOLINT(readability-non-const-parameter) */
              size_t capacity)
{
    endpoint *end = context;

    (void)parts, (void)part_count, (void)compressed, (void)capacity;
    count_last_datagram(end);
    end->uncounted = IP_AND_UDP_HEADER_SIZE + end->host->buffers[0].dataLength + size;
    return 0;
}

/* Receiving */

static connection *line_of_sender(const endpoint *end)
{
    const ENetAddress *sender = &end->host->receivedAddress;

    for (size_t i = 0; i < end->host->peerCount; i++) {
        const ENetPeer *peer = end->lines[i].peer;

        if (peer->state != ENET_PEER_STATE_DISCONNECTED && peer->address.host == sender->host &&
            peer->address.port == sender->port)
            return &end->lines[i];
    }

    return NULL;
}

/* A call is addressed to no peer. */
static bool is_call(const ENetHost *host)
{
    const uint8_t *bytes = host->receivedData;

    return host->receivedDataLength >= sizeof(ENetProtocolConnect) &&
           ((bytes[0] << 8 | bytes[1]) & ENET_PROTOCOL_MAXIMUM_PEER_ID) == ENET_PROTOCOL_MAXIMUM_PEER_ID;
}

/* If all places are taken, the oldest unfinished handshake gives way. */
static void make_room(const endpoint *end)
{
    connection *oldest = NULL;

    for (connection *line = end->lines; line < end->lines + end->host->peerCount; line++) {
        if (line->peer->state == ENET_PEER_STATE_DISCONNECTED)
            return;

        if (line->peer->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT &&
            (!oldest || line->now.age > oldest->now.age))
            oldest = line;
    }

    if (oldest)
        connection_forget(oldest);
}

/* Returns 1 to keep the datagram from ENet. */
static int ENET_CALLBACK watch_receiving(ENetHost *host, ENetEvent *event)
{
    const endpoint *end = host->compressor.context;
    connection *line = line_of_sender(end);

    (void)event;

    if (!is_call(host))
        return !line || !connection_admit_datagram(line, IP_AND_UDP_HEADER_SIZE + host->receivedDataLength,
                                                   cargo_of(host->receivedData, host->receivedDataLength));

    /* One socket gets one place, however often it calls. */
    if (line)
        return 1;

    make_room(end);
    return 0;
}

void watch_datagrams(endpoint *end)
{
    end->host->intercept = watch_receiving;
    enet_host_compress(end->host, &(ENetCompressor){.context = end, .compress = watch_sending});
}
