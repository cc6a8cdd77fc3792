/* Blocks packed without loss, to keep while a chunk is loaded. */

#ifndef TERRAIN_SAMPLES_PACKED_H
#define TERRAIN_SAMPLES_PACKED_H

#include "terrain/samples/block.h"

/* One heap block. */
typedef struct packed_block {
    uint32_t size; /* in bytes, all told */
    bool has_several_materials;
    uint8_t usual_materials[2];
    uint8_t bytes[];
} packed_block;

/* Overwrites what pads the block's rows. Returns NULL on failure. */
packed_block *block_pack(sample_block *block, arena *scratch);

/* The block has the shape of the one that was packed. Only `count` slices from the `first` are sure to be
 * set. */
void block_unpack(const packed_block *packed, uint32_t first, uint32_t count, sample_block *block);

#endif
