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
