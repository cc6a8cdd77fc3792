/* An input packet's bytes. Each set of controls holds only the fields that differ from the newer one's. */

#include "rules/protocol/inputs.h"

#include "core/error.h"
#include "net/bits.h"

enum {
    AXIS_COUNT = 6,
    FIELD_COUNT = AXIS_COUNT + 1,
};

/* The axes, and then the buttons. */
typedef struct control_fields {
    int16_t values[FIELD_COUNT];
} control_fields;

static control_fields fields_of(const ship_controls *controls)
{
    return (control_fields){{controls->pitch, controls->yaw, controls->roll, controls->thrust,
                             controls->strafe, controls->lift, controls->buttons}};
}

static ship_controls controls_of(const control_fields *fields)
{
    const int16_t *values = fields->values;

    return (ship_controls){values[0], values[1], values[2],         values[3],
                           values[4], values[5], (uint8_t)values[6]};
}

static uint32_t width_of(uint32_t field)
{
    return field < AXIS_COUNT ? 16 : 8;
}

size_t inputs_write(const input_packet *packet, uint8_t bytes[LARGEST_INPUT_PACKET])
{
    bit_writer writer = {.size = LARGEST_INPUT_PACKET};
    control_fields newer = {0};

    writer.bytes = bytes;
    put_bits(&writer, packet->round, 32);
    put_bits(&writer, packet->last_input, 32);
    put_bits(&writer, packet->last_snapshot, 32);
    put_bits(&writer, packet->earlier_snapshots, 32);
    put_bits(&writer, packet->count, 8);

    for (uint32_t i = 0; i < packet->count; i++) {
        control_fields fields = fields_of(&packet->controls[i]);

        for (uint32_t field = 0; field < FIELD_COUNT; field++) {
            bool differs = fields.values[field] != newer.values[field];

            put_bits(&writer, differs, 1);

            if (differs)
                put_bits(&writer, (uint16_t)fields.values[field], width_of(field));
        }

        newer = fields;
    }

    return written_size(&writer);
}

scree_status inputs_send(endpoint *end, peer_id peer, const input_packet *packet, scree_error *error)
{
    uint8_t bytes[LARGEST_INPUT_PACKET];

    if (packet->count > MOST_INPUTS_IN_PACKET)
        return FAIL(error, SCREE_OUT_OF_RANGE, "a packet cannot hold %u inputs", packet->count);

    return endpoint_send(end, peer, DELIVER_LATEST, bytes, inputs_write(packet, bytes), error);
}

static scree_status check_fields(const control_fields *fields, scree_error *error)
{
    for (uint32_t axis = 0; axis < AXIS_COUNT; axis++)
        if (fields->values[axis] < -FULL_AXIS || fields->values[axis] > FULL_AXIS)
            return FAIL(error, SCREE_BAD_DATA, "an axis is at %d, which is beyond full",
                        fields->values[axis]);

    if (fields->values[AXIS_COUNT] & ~ALL_BUTTONS)
        return FAIL(error, SCREE_BAD_DATA, "a button is pressed that does not exist");

    return SCREE_OK;
}

scree_status inputs_read(const void *bytes, size_t size, input_packet *packet, scree_error *error)
{
    bit_reader reader = {.bytes = bytes, .size = size};
    control_fields fields = {0};

    *packet = (input_packet){0};
    packet->round = (uint32_t)take_bits(&reader, 32);
    packet->last_input = (uint32_t)take_bits(&reader, 32);
    packet->last_snapshot = (uint32_t)take_bits(&reader, 32);
    packet->earlier_snapshots = (uint32_t)take_bits(&reader, 32);

    uint32_t count = (uint32_t)take_bits(&reader, 8);

    if (count > MOST_INPUTS_IN_PACKET || count > packet->last_input)
        return FAIL(error, SCREE_BAD_DATA, "a packet cannot hold %u inputs that end with number %u", count,
                    packet->last_input);

    for (; packet->count < count; packet->count++) {
        for (uint32_t field = 0; field < FIELD_COUNT; field++)
            if (take_bits(&reader, 1))
                fields.values[field] = (int16_t)take_bits(&reader, width_of(field));

        TRY(check_fields(&fields, error));
        packet->controls[packet->count] = controls_of(&fields);
    }

    if (!was_read_exactly(&reader))
        return FAIL(error, SCREE_BAD_DATA, "a packet of inputs has the wrong size, %zu bytes", size);

    return SCREE_OK;
}
