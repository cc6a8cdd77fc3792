/* Packing whole numbers into bytes bit by bit, lowest first. Running off the end does no harm: it is noted,
   to be checked once at the last. */

#ifndef NET_BITS_H
#define NET_BITS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct bit_writer {
    uint8_t *bytes;
    size_t size;
    size_t position; /* in bits. It goes on counting past the end, and may be set back */
} bit_writer;

typedef struct bit_reader {
    const uint8_t *bytes;
    size_t size;
    size_t position; /* likewise */
} bit_reader;

/* The low `count` bits, up to 64. */
void put_bits(bit_writer *writer, uint64_t value, uint32_t count);

/* Beyond the end there are zeros. */
uint64_t take_bits(bit_reader *reader, uint32_t count);

/* The bytes that are used. More than `size` if they did not fit. */
static inline size_t written_size(const bit_writer *writer)
{
    return (writer->position + 7) / 8;
}

/* Whether what was read ended within the last byte. */
static inline bool was_read_exactly(const bit_reader *reader)
{
    return (reader->position + 7) / 8 == reader->size;
}

#endif
