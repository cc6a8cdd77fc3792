/* What a datagram asks of ENet, found before ENet sees it. */

#ifndef NET_CARGO_H
#define NET_CARGO_H

#include <stddef.h>
#include <stdint.h>

typedef struct cargo {
    uint32_t parcel_count;   /* packets, and fragments of packets */
    uint32_t most_fragments; /* that any of those claims to be one of */
} cargo;

/* Takes any bytes. It reads no less far than ENet will. */
cargo cargo_of(const uint8_t *datagram, size_t size);

#endif
