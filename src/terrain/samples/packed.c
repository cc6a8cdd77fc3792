/* Samples go in groups of eight, each with a code of two bits. A group that is all one of two usual samples
   is not stored: open air and deep solid for values, and for materials the first and the last of the block.
   Neither way takes a branch. */

#include "terrain/samples/packed.h"

#include "core/compiler.h"

enum {
    GROUP = ROW_ALIGNMENT,
    CODES_IN_A_BYTE = 4,
    STORED = 2, /* the code after those of the usual groups */
};

typedef struct usual_groups {
    uint8_t bytes[2][GROUP * sizeof(int16_t)];
} usual_groups;

static usual_groups repeat_samples(const void *first, const void *second, size_t width)
{
    usual_groups usual = {0};

    for (size_t i = 0; i < GROUP; i++) {
        memcpy(usual.bytes[0] + i * width, first, width);
        memcpy(usual.bytes[1] + i * width, second, width);
    }

    return usual;
}

static usual_groups usual_values(void)
{
    return repeat_samples(&(int16_t){OPEN_AIR}, &(int16_t){DEEP_SOLID}, sizeof(int16_t));
}

static uint32_t group_count(const sample_block *block)
{
    return block->slice_stride / GROUP * block->size[2];
}

static uint32_t code_bytes(uint32_t groups)
{
    return (groups + CODES_IN_A_BYTE - 1) / CODES_IN_A_BYTE;
}

/* Repeats each row's last sample, so that padding makes no group differ. */
static ALWAYS_INLINE void pad_rows(const sample_block *block, uint8_t *samples, size_t width)
{
    for (uint32_t row = 0; row < block->size[1] * block->size[2]; row++) {
        uint8_t *first = samples + (size_t)row * block->row_stride * width;

        for (uint32_t x = block->size[0]; x < block->row_stride; x++)
            memcpy(first + x * width, first + (block->size[0] - 1) * width, width);
    }
}

/* Returns the end of the packed stream. */
static ALWAYS_INLINE uint8_t *pack_stream(const uint8_t *samples, uint32_t groups, size_t width,
                                          usual_groups usual, uint8_t *codes)
{
    size_t size = GROUP * width;
    uint8_t *end = codes + code_bytes(groups);
    uint32_t byte = 0;

    for (uint32_t i = 0; i < groups; i++, samples += size) {
        uint32_t is_first = memcmp(samples, usual.bytes[0], size) == 0;
        uint32_t is_second = memcmp(samples, usual.bytes[1], size) == 0;
        uint32_t code = is_first ? 0 : STORED - is_second, shift = 2 * (i % CODES_IN_A_BYTE);

        memcpy(end, samples, size);
        end += code / STORED * size;
        byte = (shift > 0 ? byte : 0) | code << shift;
        codes[i / CODES_IN_A_BYTE] = (uint8_t)byte;
    }

    return end;
}

/* Bytes of codes, from `first` up to `end`. */
typedef struct code_range {
    uint32_t first, end;
} code_range;

/* The stored groups that so many bytes of codes stand for. */
static size_t count_stored(const uint8_t *codes, size_t byte_count)
{
    const uint64_t stored_bits = STORED * 0x5555555555555555U;
    uint64_t word;
    size_t count = 0;

    for (; byte_count >= sizeof word; byte_count -= sizeof word, codes += sizeof word) {
        memcpy(&word, codes, sizeof word);
        count += set_bit_count(word & stored_bits);
    }

    while (byte_count > 0)
        count += set_bit_count(codes[--byte_count] & stored_bits);

    return count;
}

static ALWAYS_INLINE void unpack_stream(const uint8_t *codes, uint32_t groups, code_range wanted,
                                        size_t width, usual_groups usual, uint8_t *samples)
{
    size_t size = GROUP * width;
    const uint8_t *stored = codes + code_bytes(groups) + count_stored(codes, wanted.first) * size;

    samples += (size_t)wanted.first * CODES_IN_A_BYTE * size;

    for (uint32_t at = wanted.first; at < wanted.end; at++) {
        uint32_t byte = codes[at];

        /* The last few may run into the block's slack. Their codes are zero. */
        for (int i = 0; i < CODES_IN_A_BYTE; i++, byte >>= 2, samples += size) {
            size_t is_stored = (byte >> 1) & 1;
            const uint8_t *sources[2] = {usual.bytes[byte & 1], stored};

            memcpy(samples, sources[is_stored], size);
            stored += is_stored * size;
        }
    }
}

packed_block *block_pack(sample_block *block, arena *scratch)
{
    uint32_t groups = group_count(block);
    uint8_t *bytes = ARENA_ARRAY(scratch, uint8_t, 2 * code_bytes(groups) + 3 * (uint64_t)GROUP * groups);
    size_t last = sample_index(block, block->size[0] - 1, block->size[1] - 1, block->size[2] - 1);
    uint8_t materials[2] = {material_at(block, 0), material_at(block, last)};

    if (!bytes)
        return NULL;

    pad_rows(block, (uint8_t *)block->values, sizeof(int16_t));
    uint8_t *end =
        pack_stream((const uint8_t *)block->values, groups, sizeof(int16_t), usual_values(), bytes);

    if (block->has_several_materials) {
        pad_rows(block, block->materials, 1);
        end = pack_stream(block->materials, groups, 1, repeat_samples(materials, materials + 1, 1), end);
    }

    size_t size = (size_t)(end - bytes);
    packed_block *packed = heap_allocate(scratch->memory, 1, sizeof(packed_block) + size);

    if (packed) {
        *packed = (packed_block){(uint32_t)(sizeof(packed_block) + size),
                                 block->has_several_materials,
                                 {materials[0], materials[1]}};
        memcpy(packed->bytes, bytes, size);
    }

    return packed;
}

void block_unpack(const packed_block *packed, uint32_t first, uint32_t count, sample_block *block)
{
    uint32_t groups = group_count(block), in_a_slice = block->slice_stride / GROUP;
    code_range wanted = {first * in_a_slice / CODES_IN_A_BYTE, code_bytes((first + count) * in_a_slice)};
    const uint8_t *codes = packed->bytes, *materials = packed->usual_materials;

    unpack_stream(codes, groups, wanted, sizeof(int16_t), usual_values(), (uint8_t *)block->values);
    block->has_several_materials = packed->has_several_materials;
    block->material = materials[0];

    if (packed->has_several_materials) {
        codes += code_bytes(groups) + count_stored(codes, code_bytes(groups)) * GROUP * sizeof(int16_t);
        unpack_stream(codes, groups, wanted, 1, repeat_samples(materials, materials + 1, 1),
                      block->materials);
    }
}
