/* What a client sends each tick, as the latest: its controls, with those before them to make up for loss. */

#ifndef RULES_PROTOCOL_INPUTS_H
#define RULES_PROTOCOL_INPUTS_H

#include "net/endpoint.h"
#include "rules/terms/controls.h"

enum {
    MOST_INPUTS_IN_PACKET = 12,
    LARGEST_INPUT_PACKET = 17 + 14 * MOST_INPUTS_IN_PACKET, /* bytes */
};

typedef struct input_packet {
    uint32_t round;
    uint32_t last_input; /* the number of the newest. A client counts them from 1, through all rounds */
    ship_controls controls[MOST_INPUTS_IN_PACKET]; /* newest first */
    uint32_t count;

    /* The number of the newest snapshot that arrived, or 0; and a bit for each of the 32 before it. */
    uint32_t last_snapshot, earlier_snapshots;
} input_packet;

/* Gives the size. The controls are not checked, but the count must be within the array. */
size_t inputs_write(const input_packet *packet, uint8_t bytes[LARGEST_INPUT_PACKET]);

scree_status inputs_send(endpoint *end, peer_id peer, const input_packet *packet, scree_error *error);

/* An axis beyond FULL_AXIS or an unknown button is an error, as is a packet that is short or long. */
scree_status inputs_read(const void *bytes, size_t size, input_packet *packet, scree_error *error);

#endif
