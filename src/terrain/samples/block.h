/* Blocks of samples, and boxes of them.

   A sample is an int16. It is read as its value plus a half, so none is zero: a negative one is solid. Near
   the surface it is roughly the distance from there, in 1/4,096 of the step between samples, and further away
   it saturates. At a coarser level a point has the same sign, always, and about its value shifted down. */

#ifndef TERRAIN_SAMPLES_BLOCK_H
#define TERRAIN_SAMPLES_BLOCK_H

#include "core/arena.h"
#include "core/error.h"

#include <scree/terrain.h>

enum {
    SAMPLE_UNIT = 4096,
    DEEP_SOLID = INT16_MIN,
    OPEN_AIR = INT16_MAX,

    CHUNK_CELLS = SCREE_CHUNK_CELLS,
    COARSEST_LEVEL = 20, /* whose samples are 2^20 cells apart. No coordinate then overflows an int32 */

    ROW_ALIGNMENT = 8,
    BLOCK_SLACK = 64, /* samples after the last row, which kernels may read and write */
};

/* The samples from `min` to `max`, both included, in cells. */
typedef struct cell_box {
    int32_t min[3], max[3];
} cell_box;

/* Sample (x, y, z) lies at origin + (x, y, z) * 2^level, and the origin is a multiple of that step. What pads
   a row holds anything. */
typedef struct sample_block {
    int32_t origin[3];
    uint32_t size[3];
    uint32_t level;
    uint32_t row_stride, slice_stride;

    int16_t *values;
    uint8_t *materials; /* in the same layout. They mean nothing unless the block has several */
    bool has_several_materials;
    uint8_t material; /* of all, otherwise */
} sample_block;

/* Where a block lies, before it has any room. */
typedef struct block_shape {
    int32_t origin[3];
    uint32_t size[3];
    uint32_t level;
} block_shape;

typedef enum contents {
    ALL_AIR,
    ALL_SOLID,
    MAYBE_BOTH,
} contents;

/* Its samples are not yet set. It has under 2^31 of them. */
scree_status block_create(sample_block *block, const int32_t origin[3], const uint32_t size[3],
                          uint32_t level, arena *scratch);

static inline scree_status block_create_shaped(sample_block *block, const block_shape *shape, arena *scratch)
{
    return block_create(block, shape->origin, shape->size, shape->level, scratch);
}

static inline block_shape shape_of_block(const sample_block *block)
{
    return (block_shape){{block->origin[0], block->origin[1], block->origin[2]},
                         {block->size[0], block->size[1], block->size[2]},
                         block->level};
}

static inline sample_block block_without_room(const block_shape *shape)
{
    return (sample_block){.origin = {shape->origin[0], shape->origin[1], shape->origin[2]},
                          .size = {shape->size[0], shape->size[1], shape->size[2]},
                          .level = shape->level};
}

static inline uint32_t samples_in_shape(const block_shape *shape)
{
    return shape->size[0] * shape->size[1] * shape->size[2];
}

/* To and from one word a sample, tightly packed: the value, and above it the material. */
void block_to_words(const sample_block *block, uint32_t *words);
void block_from_words(sample_block *block, const uint32_t *words);

/* Spells out the one material for each sample, unless there are several already. */
void block_spread_material(sample_block *block);

static inline size_t sample_index(const sample_block *block, uint32_t x, uint32_t y, uint32_t z)
{
    return x + (size_t)y * block->row_stride + (size_t)z * block->slice_stride;
}

static inline uint8_t material_at(const sample_block *block, size_t index)
{
    return block->has_several_materials ? block->materials[index] : block->material;
}

static inline cell_box shape_extent(const block_shape *shape)
{
    cell_box box;

    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] = shape->origin[axis];
        box.max[axis] = shape->origin[axis] + (int32_t)((shape->size[axis] - 1) << shape->level);
    }

    return box;
}

static inline cell_box block_extent(const sample_block *block)
{
    block_shape shape = shape_of_block(block);
    return shape_extent(&shape);
}

static inline bool cell_boxes_meet(const cell_box *a, const cell_box *b)
{
    return (a->min[0] <= b->max[0]) & (b->min[0] <= a->max[0]) & (a->min[1] <= b->max[1]) &
           (b->min[1] <= a->max[1]) & (a->min[2] <= b->max[2]) & (b->min[2] <= a->max[2]);
}

/* The value over 2^bits, rounded down. C leaves the shift of a negative number open. */
static inline int64_t floor_shift(int64_t value, uint32_t bits)
{
    return value < 0 ? ~(~value >> bits) : value >> bits;
}

#endif
