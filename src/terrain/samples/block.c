/* Making blocks. */

#include "terrain/samples/block.h"

static size_t room_of(const sample_block *block)
{
    return (size_t)block->slice_stride * block->size[2] + BLOCK_SLACK;
}

scree_status block_create(sample_block *block, const int32_t origin[3], const uint32_t size[3],
                          uint32_t level, arena *scratch)
{
    uint32_t row_stride = (size[0] + ROW_ALIGNMENT - 1) / ROW_ALIGNMENT * ROW_ALIGNMENT;

    *block = (sample_block){.origin = {origin[0], origin[1], origin[2]},
                            .size = {size[0], size[1], size[2]},
                            .level = level,
                            .row_stride = row_stride,
                            .slice_stride = row_stride * size[1]};

    TRY_MEMORY(block->values = ARENA_ARRAY(scratch, int16_t, room_of(block)));
    TRY_MEMORY(block->materials = ARENA_ARRAY(scratch, uint8_t, room_of(block)));
    return SCREE_OK;
}

void block_spread_material(sample_block *block)
{
    if (!block->has_several_materials)
        memset(block->materials, block->material, room_of(block));

    block->has_several_materials = true;
}

void block_to_words(const sample_block *block, uint32_t *restrict words)
{
    size_t width = block->size[0];
    uint32_t common = (uint32_t)block->material << 16;

    for (size_t row = 0; row < (size_t)block->size[1] * block->size[2]; row++, words += width) {
        const int16_t *values = block->values + row * block->row_stride;
        const uint8_t *materials = block->materials + row * block->row_stride;

        if (block->has_several_materials) {
            for (size_t x = 0; x < width; x++)
                words[x] = (uint16_t)values[x] | (uint32_t)materials[x] << 16;
        } else {
            for (size_t x = 0; x < width; x++)
                words[x] = (uint16_t)values[x] | common;
        }
    }
}

void block_from_words(sample_block *block, const uint32_t *restrict words)
{
    size_t width = block->size[0];

    for (size_t row = 0; row < (size_t)block->size[1] * block->size[2]; row++, words += width) {
        int16_t *values = block->values + row * block->row_stride;
        uint8_t *materials = block->materials + row * block->row_stride;

        for (size_t x = 0; x < width; x++) {
            values[x] = (int16_t)((int32_t)(words[x] & 0x7FFF) - (int32_t)(words[x] & 0x8000));
            materials[x] = (uint8_t)(words[x] >> 16);
        }
    }

    block->has_several_materials = true;
}
