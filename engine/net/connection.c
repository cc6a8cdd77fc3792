/* ENet does the handshake, receipts, resending and order. Three things are done here instead, because its own
   ways suit a game badly:

   - Parting. ENet's disconnection throws away what has arrived but is not yet read, so the reason travels as
     the last sure message.
   - Size. ENet allocates whatever a first fragment claims, so long messages go in pieces, and memory grows
     only with what has come. It also trusts a fragment's count, and searches all waiting packets for each
     new one, so datagrams are looked into before it gets them.
   - Time. ENet doubles a packet's wait at each loss, which holds up all behind it for seconds, and takes a
     pause of this program for the peer's silence.

   A sure packet begins with a piece_kind. A latest one begins with its number, in 16 bits: ENet's own
   numbering sends one in 65,536 surely, and the rest then wait for it. */

#include "net/connection.h"

#include "core/error.h"
#include "core/vector.h"
#include "net/bits.h"

#include <stdlib.h>
#include <string.h>

typedef enum piece_kind {
    PIECE_LAST, /* or only */
    PIECE_EARLIER,
    PIECE_PARTING, /* a reason, in 32 bits */
} piece_kind;

enum {
    NUMBER_SIZE = 2,
    REASON_SIZE = 4,
    LARGEST_BACKLOG = 48 << 20,
    PACKET_UPKEEP = 128,         /* about what ENet spends on holding one */
    MOST_WAITING_PACKETS = 1024, /* for their fragments, or for an earlier one */
    MOST_FRAGMENTS = 2 * LARGEST_PACKET / ENET_PROTOCOL_MINIMUM_MTU,
    DATAGRAMS_PER_MESSAGE = 4,
    NEVER_MILLISECONDS = 3600000,
};

#define BURST_SECONDS 5.0
#define LONGEST_STEP 0.25      /* more than this between polls is this program's pause */
#define SILENCES_PER_STALL 3.0 /* for which a peer may talk, and yet take nothing */
#define FIRST_RESEND_SECONDS 0.25
#define RESEND_MARGIN 0.04   /* a receipt waits for a poll at each end */
#define RESEND_BACKOFF 0.125 /* the share of a silence that is added to the wait */

/* Beginning and ending */

static void begin(connection *line)
{
    line->now.is_begun = true;
    enet_peer_timeout(line->peer, 0, NEVER_MILLISECONDS, NEVER_MILLISECONDS);
}

void connection_open(connection *line)
{
    begin(line);

    /* ENet would take jitter for congestion, and throw messages away unsent. */
    enet_peer_throttle_configure(line->peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_SCALE, 0);
}

static void note_parting(connection *line, uint32_t reason)
{
    if (line->now.id == 0 || line->now.has_parted)
        return;

    line->now.has_parted = true;
    line->now.reason = reason;
}

void connection_forget(connection *line)
{
    const connection_state old = line->now;

    enet_peer_reset(line->peer);
    free(old.gathered);
    line->now = (connection_state){.id = old.id, .has_parted = old.has_parted, .reason = old.reason};
}

void connection_cut(connection *line, uint32_t reason)
{
    note_parting(line, reason);

    /* A peer that is being sent away may still have messages to read, which a disconnection would lose. */
    if (!line->now.is_leaving)
        enet_peer_disconnect_now(line->peer, reason);

    connection_forget(line);
}

/* Sending */

static void ENET_CALLBACK note_receipt(ENetPacket *packet)
{
    connection *line = packet->userData;

    line->now.backlog -= packet->dataLength + PACKET_UPKEEP;
    line->now.stall = 0;
}

static bool send_packet(connection *line, delivery way, uint32_t head, const uint8_t *bytes, size_t size)
{
    bool is_sure = way == DELIVER_SURELY;
    uint32_t head_size = is_sure ? 1 : NUMBER_SIZE;
    ENetPacket *packet =
        enet_packet_create(NULL, head_size + size,
                           is_sure ? ENET_PACKET_FLAG_RELIABLE
                                   : ENET_PACKET_FLAG_UNSEQUENCED | ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT);

    if (!packet)
        return false;

    put_bits(&(bit_writer){.bytes = packet->data, .size = head_size}, head, 8 * head_size);

    if (size > 0)
        memcpy(packet->data + head_size, bytes, size);

    if (enet_peer_send(line->peer, (uint8_t)way, packet) != 0) {
        enet_packet_destroy(packet);
        return false;
    }

    if (is_sure) {
        packet->userData = line;
        packet->freeCallback = note_receipt;
        line->now.backlog += packet->dataLength + PACKET_UPKEEP;
    }

    return true;
}

static bool send_pieces(connection *line, const uint8_t *bytes, size_t size)
{
    for (; size > LARGEST_PIECE; bytes += LARGEST_PIECE, size -= LARGEST_PIECE)
        if (!send_packet(line, DELIVER_SURELY, PIECE_EARLIER, bytes, LARGEST_PIECE))
            return false;

    return send_packet(line, DELIVER_SURELY, PIECE_LAST, bytes, size);
}

scree_status connection_send(connection *line, delivery way, const uint8_t *bytes, size_t size,
                             scree_error *error)
{
    if (way == DELIVER_LATEST && size > LARGEST_PIECE)
        return FAIL(error, SCREE_OUT_OF_RANGE, "a message of %zu bytes is too large to go unless surely",
                    size);

    if (line->peer->state == ENET_PEER_STATE_CONNECTING)
        return FAIL(error, SCREE_BAD_STATE, "the connection is not made yet");

    if (line->peer->state != ENET_PEER_STATE_CONNECTED)
        return SCREE_OK;

    if (line->now.backlog > LARGEST_BACKLOG || line->peer->channelCount < CHANNEL_COUNT) {
        connection_cut(line, PARTING_BACKLOG);
        return SCREE_OK;
    }

    if (way == DELIVER_SURELY ? send_pieces(line, bytes, size)
                              : send_packet(line, way, ++line->now.last_sent, bytes, size))
        return SCREE_OK;

    /* Half a message would spoil all that follow. */
    connection_cut(line, PARTING_BACKLOG);
    return FAIL(error, SCREE_OUT_OF_MEMORY, "out of memory for a message of %zu bytes", size);
}

void connection_leave(connection *line, uint32_t reason)
{
    uint8_t bytes[REASON_SIZE];

    if (line->now.is_leaving)
        return;

    note_parting(line, reason);
    put_bits(&(bit_writer){.bytes = bytes, .size = sizeof bytes}, reason, 8 * REASON_SIZE);

    if (send_packet(line, DELIVER_SURELY, PIECE_PARTING, bytes, sizeof bytes))
        line->now.is_leaving = true;
    else
        connection_cut(line, reason);
}

/* Taking */

static bool is_flood(const connection *line, double recent_messages)
{
    uint32_t rate = line->limits->messages_per_second;

    return rate > 0 && recent_messages > rate * BURST_SECONDS;
}

static bool has_datagram_flood(const connection *line)
{
    return is_flood(line, line->now.recent_datagrams / DATAGRAMS_PER_MESSAGE);
}

/* Whether the peer has piled up what cannot be delivered. One that may send at any rate can have any number
   of sure packets behind one that was lost. */
static bool is_hoarding(const connection *line)
{
    const ENetPeer *peer = line->peer;
    size_t waiting = 0;

    for (ENetChannel *channel = peer->channels; channel && channel < peer->channels + peer->channelCount;
         channel++) {
        waiting += enet_list_size(&channel->incomingUnreliableCommands);

        if (line->limits->messages_per_second > 0)
            waiting += enet_list_size(&channel->incomingReliableCommands);
    }

    return waiting > MOST_WAITING_PACKETS || peer->totalWaitingData >= peer->host->maximumWaitingData;
}

bool connection_admit_datagram(connection *line, size_t size, cargo carried)
{
    line->now.received_bytes += size;
    line->now.silence = 0;
    line->now.is_garbled |= carried.most_fragments > MOST_FRAGMENTS;

    if (carried.most_fragments > MOST_FRAGMENTS || has_datagram_flood(line) || is_hoarding(line))
        return false;

    line->now.recent_datagrams += greater(carried.parcel_count, 1);
    return true;
}

void connection_count_sent_datagram(connection *line, size_t size)
{
    line->now.sent_bytes += size;

    /* It may call for a receipt. */
    if (line->now.backlog > 0 && !has_datagram_flood(line))
        line->now.recent_datagrams = greater(0, line->now.recent_datagrams - 1);
}

static bool gather(connection_state *now, const uint8_t *bytes, size_t size)
{
    size_t total = now->gathered_size + size;

    if (total > now->gathered_capacity) {
        uint8_t *larger = realloc(now->gathered, 2 * total);

        if (!larger)
            return false;

        now->gathered = larger;
        now->gathered_capacity = 2 * total;
    }

    if (size > 0)
        memcpy(now->gathered + now->gathered_size, bytes, size);

    now->gathered_size = total;
    return true;
}

static bool take_piece(connection *line, uint32_t kind, arrival *piece)
{
    connection_state *now = &line->now;

    if (kind == PIECE_LAST && now->gathered_size == 0)
        return true;

    if (!gather(now, piece->bytes, piece->size)) {
        connection_leave(line, PARTING_OVERSIZED);
        return false;
    }

    if (kind != PIECE_LAST)
        return false;

    piece->bytes = now->gathered;
    piece->size = now->gathered_size;
    now->gathered_size = 0;
    return true;
}

static bool take_latest(connection_state *now, uint16_t number)
{
    uint16_t lead = (uint16_t)(number - now->last_taken);

    if (lead == 0 || lead > INT16_MAX)
        return false;

    now->last_taken = number;
    return true;
}

bool connection_take(connection *line, uint8_t channel, const ENetPacket *packet, arrival *next)
{
    connection_state *now = &line->now;
    bool is_sure = channel == DELIVER_SURELY;
    uint32_t head_size = is_sure ? 1 : NUMBER_SIZE;
    bit_reader reader = {.bytes = packet->data, .size = packet->dataLength};
    uint32_t head = (uint32_t)take_bits(&reader, 8 * head_size);

    if (is_sure && head == PIECE_PARTING && packet->dataLength == head_size + REASON_SIZE) {
        uint32_t reason = (uint32_t)take_bits(&reader, 8 * REASON_SIZE);

        now->is_leaving = false;
        connection_cut(line, reason);
        return false;
    }

    if (now->is_leaving)
        return false;

    if (packet->dataLength < head_size || (is_sure && head > PIECE_EARLIER)) {
        connection_leave(line, PARTING_GARBLED);
        return false;
    }

    size_t size = packet->dataLength - head_size;

    if (size + (is_sure ? now->gathered_size : 0) > line->limits->message_size) {
        connection_leave(line, PARTING_OVERSIZED);
        return false;
    }

    if (is_flood(line, ++now->recent_messages)) {
        connection_leave(line, PARTING_FLOOD);
        return false;
    }

    *next = (arrival){.kind = ARRIVAL_MESSAGE,
                      .peer = now->id,
                      .way = is_sure ? DELIVER_SURELY : DELIVER_LATEST,
                      .bytes = packet->data + head_size,
                      .size = size};
    return is_sure ? take_piece(line, head, next) : take_latest(now, (uint16_t)head);
}

/* Time */

double connection_resend_seconds(const connection *line)
{
    const ENetPeer *peer = line->peer;

    if (peer->lastReceiveTime == 0)
        return FIRST_RESEND_SECONDS;

    return peer->roundTripTime / 1e3 + greater(4 * (peer->roundTripTimeVariance / 1e3), RESEND_MARGIN);
}

/* Gives all packets under way the same wait, which grows only while nothing at all is heard. */
static void schedule_resends(connection *line)
{
    ENetList *sent = &line->peer->sentReliableCommands;
    uint32_t wait = (uint32_t)(1e3 * (connection_resend_seconds(line) + RESEND_BACKOFF * line->now.silence));

    for (ENetListIterator node = enet_list_begin(sent); node != enet_list_end(sent);
         node = enet_list_next(node))
        ((ENetOutgoingCommand *)node)->roundTripTimeout = wait;

    if (!enet_list_empty(sent))
        line->peer->nextTimeout = ((ENetOutgoingCommand *)enet_list_begin(sent))->sentTime + wait;
}

static void pass_time(connection *line, double seconds)
{
    connection_state *now = &line->now;
    double leaked = seconds * line->limits->messages_per_second;

    now->recent_messages = greater(0, now->recent_messages - leaked);
    now->recent_datagrams = greater(0, now->recent_datagrams - leaked * DATAGRAMS_PER_MESSAGE);
    now->age += seconds;
    now->silence += lesser(seconds, LONGEST_STEP);
    now->stall = now->backlog > 0 ? now->stall + lesser(seconds, LONGEST_STEP) : 0;
}

void connection_tend(connection *line, double seconds)
{
    const connection_state *now = &line->now;

    if (line->peer->state == ENET_PEER_STATE_DISCONNECTED) {
        if (now->is_begun)
            connection_cut(line, PARTING_SILENCE);

        return;
    }

    if (!now->is_begun) {
        begin(line);
        return;
    }

    if (now->is_garbled || has_datagram_flood(line))
        connection_leave(line, now->is_garbled ? PARTING_GARBLED : PARTING_FLOOD);

    pass_time(line, seconds);

    if (now->is_leaving && now->backlog == 0)
        connection_forget(line);
    else if (now->silence > line->limits->silence_seconds)
        connection_cut(line, PARTING_SILENCE);
    else if (now->stall > SILENCES_PER_STALL * line->limits->silence_seconds)
        connection_cut(line, PARTING_BACKLOG);
    else if (is_hoarding(line))
        connection_cut(line, PARTING_FLOOD);
    else
        schedule_resends(line);
}
