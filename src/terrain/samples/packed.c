/* A stream is cut into groups of eight samples, and a group is stored only if it differs from the one before,
   which a bit says. Away from the surface nearly all are alike. Neither way takes a branch. */

#include "terrain/samples/packed.h"

#include "core/compiler.h"

enum {
    GROUP = ROW_ALIGNMENT
};

static uint32_t group_count(const sample_block *block)
{
    return block->slice_stride / GROUP * block->size[2];
}

static uint32_t flag_bytes(uint32_t groups)
{
    return (groups + 7) / 8;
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

/* Returns the end of what it wrote. */
static ALWAYS_INLINE uint8_t *pack_stream(const uint8_t *samples, uint32_t groups, size_t width,
                                          uint8_t *flags)
{
    size_t size = GROUP * width;
    uint8_t *end = flags + flag_bytes(groups);

    for (uint32_t first = 0; first < groups; first += 8) {
        uint32_t bits = 0;

        for (uint32_t i = first; i < first + 8 && i < groups; i++) {
            uint32_t differs = i == 0 || memcmp(samples + i * size, samples + (i - 1) * size, size) != 0;

            memcpy(end, samples + i * size, size);
            end += differs * size;
            bits |= differs << (i - first);
        }

        flags[first / 8] = (uint8_t)bits;
    }

    return end;
}

static ALWAYS_INLINE const uint8_t *unpack_stream(const uint8_t *flags, uint32_t groups, size_t width,
                                                  uint8_t *samples)
{
    size_t size = GROUP * width;
    const uint8_t *end = flags + flag_bytes(groups);

    for (uint32_t first = 0; first < groups; first += 8) {
        uint32_t bits = flags[first / 8];

        for (uint32_t i = first; i < first + 8 && i < groups; i++, bits >>= 1) {
            end += (bits & 1) * size;
            memcpy(samples + i * size, end - size, size);
        }
    }

    return end;
}

packed_block *block_pack(sample_block *block, arena *scratch)
{
    uint32_t groups = group_count(block);
    uint8_t *bytes = ARENA_ARRAY(scratch, uint8_t, 2 * flag_bytes(groups) + 3 * (uint64_t)GROUP * groups);

    if (!bytes)
        return NULL;

    pad_rows(block, (uint8_t *)block->values, sizeof(int16_t));
    uint8_t *end = pack_stream((const uint8_t *)block->values, groups, sizeof(int16_t), bytes);

    if (block->has_several_materials) {
        pad_rows(block, block->materials, 1);
        end = pack_stream(block->materials, groups, 1, end);
    }

    size_t size = (size_t)(end - bytes);
    packed_block *packed = heap_allocate(scratch->memory, 1, sizeof(packed_block) + size);

    if (packed) {
        *packed = (packed_block){(uint32_t)(sizeof(packed_block) + size), block->has_several_materials,
                                 block->material};
        memcpy(packed->bytes, bytes, size);
    }

    return packed;
}

void block_unpack(const packed_block *packed, sample_block *block)
{
    uint32_t groups = group_count(block);
    const uint8_t *rest = unpack_stream(packed->bytes, groups, sizeof(int16_t), (uint8_t *)block->values);

    block->has_several_materials = packed->has_several_materials;
    block->material = packed->material;

    if (packed->has_several_materials)
        unpack_stream(rest, groups, 1, block->materials);
}
