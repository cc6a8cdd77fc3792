/* Boxes of samples and rows of bits, and cutting a box into tiles. */

#ifndef TERRAIN_EDIT_BOXES_H
#define TERRAIN_EDIT_BOXES_H

#include "terrain/samples/block.h"

#define NO_CELLS ((cell_box){{INT32_MAX, INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN, INT32_MIN}})

static inline bool cells_are_none(cell_box box)
{
    return box.min[0] > box.max[0] || box.min[1] > box.max[1] || box.min[2] > box.max[2];
}

static inline cell_box cells_widened(cell_box box, int32_t margin)
{
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] -= margin;
        box.max[axis] += margin;
    }

    return box;
}

static inline cell_box cells_in_both(cell_box a, cell_box b)
{
    for (int axis = 0; axis < 3; axis++) {
        a.min[axis] = a.min[axis] > b.min[axis] ? a.min[axis] : b.min[axis];
        a.max[axis] = a.max[axis] < b.max[axis] ? a.max[axis] : b.max[axis];
    }

    return a;
}

static inline cell_box cells_around_both(cell_box a, cell_box b)
{
    for (int axis = 0; axis < 3; axis++) {
        a.min[axis] = a.min[axis] < b.min[axis] ? a.min[axis] : b.min[axis];
        a.max[axis] = a.max[axis] > b.max[axis] ? a.max[axis] : b.max[axis];
    }

    return a;
}

/* The steps from the first sample to the last, along the longest side. */
static inline int64_t cells_across(cell_box box)
{
    int64_t longest = 0;

    for (int axis = 0; axis < 3; axis++)
        if ((int64_t)box.max[axis] - box.min[axis] > longest)
            longest = (int64_t)box.max[axis] - box.min[axis];

    return longest;
}

/* From the lowest to the highest set bit along each axis, counted from an origin. */
static inline cell_box cells_of_bits(const int32_t origin[3], const uint64_t bits[3])
{
    cell_box box = NO_CELLS;

    for (int axis = 0; axis < 3 && bits[axis] != 0; axis++) {
        box.min[axis] = origin[axis] + (int32_t)lowest_bit(bits[axis]);
        box.max[axis] = origin[axis] + (int32_t)highest_bit(bits[axis]);
    }

    return box;
}

/* The bits from `first` to `last`, which is below 63. */
static inline uint64_t bits_between(int32_t first, int32_t last)
{
    return ((uint64_t)2 << last) - ((uint64_t)1 << first);
}

enum {
    UNTILED = 32 /* a shift that leaves a box whole */
};

/* Goes through the parts of a box that lie in each cube of a grid. Start one with `whole` and `shift` alone.
 */
typedef struct tiling {
    cell_box whole;
    uint32_t shift; /* a cube is 2^this samples wide */
    bool has_begun;
    cell_box tile;
} tiling;

static inline bool next_tile(tiling *tiles)
{
    const cell_box *whole = &tiles->whole;
    cell_box *tile = &tiles->tile;
    int moved = 0;

    while (moved < 3 && (!tiles->has_begun || tile->max[moved] == whole->max[moved]))
        moved++;

    if (tiles->has_begun ? moved == 3 : cells_are_none(*whole))
        return false;

    for (int axis = 0; axis <= moved && axis < 3; axis++) {
        tile->min[axis] = axis == moved ? tile->max[axis] + 1 : whole->min[axis];

        int64_t end = (floor_shift(tile->min[axis], tiles->shift) + 1) * ((int64_t)1 << tiles->shift) - 1;
        tile->max[axis] = tiles->shift != UNTILED && end < whole->max[axis] ? (int32_t)end : whole->max[axis];
    }

    tiles->has_begun = true;
    return true;
}

#endif
