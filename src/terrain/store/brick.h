/* A brick: those of 8 by 8 by 8 samples that edits have changed. The others are still the field's.
   An edited sample has a material only if it is solid. */

#ifndef TERRAIN_STORE_BRICK_H
#define TERRAIN_STORE_BRICK_H

#include "core/atomic.h"
#include "terrain/samples/block.h"

enum {
    BRICK_SHIFT = 3,
    BRICK_SIDE = 1 << BRICK_SHIFT,
    BRICK_ROWS = BRICK_SIDE * BRICK_SIDE,
    BRICK_SAMPLES = BRICK_ROWS * BRICK_SIDE,
    WHOLE_BRICK_ROW = 0xFF,
};

/* A brick spelt out, to be changed. Samples run along X, then Y, then Z. Those that are not edited are 0. */
typedef struct open_brick {
    uint8_t edited[BRICK_ROWS]; /* a bit for each sample */
    int16_t values[BRICK_SAMPLES];
    uint8_t materials[BRICK_SAMPLES];
} open_brick;

/* Immutable. If it has several values, its stored rows follow it, and then its materials if it has several.
 */
typedef struct sample_brick {
    shared_count references;
    int16_t value;    /* of all, or 0 */
    uint8_t material; /* likewise */
    bool has_solid, has_several_values, has_several_materials;

    /* A bit for each row. One that is not stored is all deep solid, all open air, or not edited. */
    uint64_t stored_rows, solid_rows;

    uint8_t edited[BRICK_ROWS];
    int16_t values[];
} sample_brick;

static inline uint32_t stored_value_count(const sample_brick *brick)
{
    return set_bit_count(brick->stored_rows) * BRICK_SIDE;
}

/* Of a brick that has several values. Those that are not edited mean nothing. */
const int16_t *brick_row_values(const sample_brick *brick, uint32_t row);

static inline const uint8_t *brick_materials(const sample_brick *brick)
{
    return (const uint8_t *)(brick->values + stored_value_count(brick));
}

static inline uint32_t brick_bytes(const sample_brick *brick)
{
    return (uint32_t)sizeof(sample_brick) + 2 * stored_value_count(brick) +
           (brick->has_several_materials ? 1U * BRICK_SAMPLES : 0);
}

/* The first coordinate of the brick that holds this one. */
static inline int32_t brick_start(int32_t coordinate)
{
    return (int32_t)floor_shift(coordinate, BRICK_SHIFT) * BRICK_SIDE;
}

static inline cell_box brick_box(const int32_t corner[3])
{
    return (cell_box){{corner[0], corner[1], corner[2]},
                      {corner[0] + BRICK_SIDE - 1, corner[1] + BRICK_SIDE - 1, corner[2] + BRICK_SIDE - 1}};
}

/* NULL has no edited sample. */
void brick_unpack(const sample_brick *brick, open_brick *open);

/* There must be an edited sample. Gives one reference, or NULL on failure. */
sample_brick *brick_pack(const open_brick *open, heap *memory);

/* Accepts NULL. */
void brick_release(sample_brick *brick);

/* The brick must hold one of the block's points. */
void brick_overlay(const sample_brick *brick, const int32_t corner[3], sample_block *block);

#endif
