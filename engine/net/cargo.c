/* A datagram is a header and a row of commands. Those that carry a parcel are followed by its bytes. */

#include "net/cargo.h"

#include <enet/enet.h>

#include <string.h>

static size_t header_size(const uint8_t *datagram)
{
    return datagram[0] << 8 & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME ? sizeof(ENetProtocolHeader)
                                                                  : offsetof(ENetProtocolHeader, sentTime);
}

/* Gives the size of the command's parcel. */
static size_t add_parcel(cargo *found, const ENetProtocol *command)
{
    uint16_t size = 0;

    switch (command->header.command & ENET_PROTOCOL_COMMAND_MASK) {
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
        size = command->sendReliable.dataLength;
        break;
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE:
        size = command->sendUnreliable.dataLength;
        break;
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
        size = command->sendUnsequenced.dataLength;
        break;
    case ENET_PROTOCOL_COMMAND_SEND_FRAGMENT:
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT:
        size = command->sendFragment.dataLength;

        if (ENET_NET_TO_HOST_32(command->sendFragment.fragmentCount) > found->most_fragments)
            found->most_fragments = ENET_NET_TO_HOST_32(command->sendFragment.fragmentCount);

        break;
    default:
        return 0;
    }

    found->parcel_count++;
    return ENET_NET_TO_HOST_16(size);
}

cargo cargo_of(const uint8_t *datagram, size_t size)
{
    cargo found = {0};

    for (size_t next = size > 0 ? header_size(datagram) : 0; next < size;) {
        uint8_t kind = datagram[next] & ENET_PROTOCOL_COMMAND_MASK;
        size_t command_size = kind < ENET_PROTOCOL_COMMAND_COUNT ? enet_protocol_command_size(kind) : 0;
        ENetProtocol command = {0};

        if (command_size == 0 || command_size > size - next)
            break;

        memcpy(&command, datagram + next, command_size);
        next += command_size + add_parcel(&found, &command);
    }

    return found;
}
