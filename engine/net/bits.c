/* Bits, a byte's worth at a time. */

#include "net/bits.h"

void put_bits(bit_writer *writer, uint64_t value, uint32_t count)
{
    while (count > 0) {
        size_t index = writer->position / 8;
        uint32_t used = (uint32_t)(writer->position % 8), taken = count < 8 - used ? count : 8 - used;

        if (index < writer->size) {
            uint32_t kept = used ? writer->bytes[index] & ((1U << used) - 1) : 0;

            writer->bytes[index] = (uint8_t)(kept | (value & ((1U << taken) - 1)) << used);
        }

        value >>= taken;
        count -= taken;
        writer->position += taken;
    }
}

uint64_t take_bits(bit_reader *reader, uint32_t count)
{
    uint64_t value = 0;

    for (uint32_t done = 0; done < count;) {
        size_t index = reader->position / 8;
        uint32_t used = (uint32_t)(reader->position % 8);
        uint32_t taken = count - done < 8 - used ? count - done : 8 - used;

        if (index < reader->size)
            value |= (uint64_t)(((uint32_t)reader->bytes[index] >> used) & ((1U << taken) - 1)) << done;

        done += taken;
        reader->position += taken;
    }

    return value;
}
