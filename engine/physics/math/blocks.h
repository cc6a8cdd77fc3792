/* Points and planes in blocks of four, which any vector unit searches a block at a time.
   The last block is filled up with copies of the first item. */

#ifndef PHYSICS_MATH_BLOCKS_H
#define PHYSICS_MATH_BLOCKS_H

#include "core/compiler.h"
#include "physics/math/vectorf.h"

enum {
    BLOCK_WIDTH = 4
};

typedef struct point_block {
    float x[BLOCK_WIDTH], y[BLOCK_WIDTH], z[BLOCK_WIDTH];
} point_block;

typedef struct plane_block {
    point_block normals;
    float offsets[BLOCK_WIDTH];
} plane_block;

static inline uint32_t blocks_for(uint32_t count)
{
    return (count + BLOCK_WIDTH - 1) / BLOCK_WIDTH;
}

#endif
