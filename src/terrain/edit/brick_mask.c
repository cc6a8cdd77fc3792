/* A slice of a brick is one word, so a flood takes a step in all of it at once. */

#include "terrain/edit/brick_mask.h"

#define FIRST_COLUMN 0x0101010101010101U
#define LAST_COLUMN (FIRST_COLUMN << (BRICK_SIDE - 1))

brick_mask mask_across(const brick_mask *mask, uint32_t face)
{
    enum {
        LAST = BRICK_SIDE - 1
    };

    brick_mask touched = {0};
    bool is_upper = face % 2;

    if (face / 2 == 2) {
        touched.slices[is_upper ? 0 : LAST] = mask->slices[is_upper ? LAST : 0];
        return touched;
    }

    uint32_t distance = face / 2 == 0 ? LAST : LAST * BRICK_SIDE;
    uint64_t first_layer = face / 2 == 0 ? FIRST_COLUMN : WHOLE_BRICK_ROW;

    for (int z = 0; z < BRICK_SIDE; z++)
        touched.slices[z] = is_upper ? mask->slices[z] >> distance & first_layer
                                     : (mask->slices[z] & first_layer) << distance;

    return touched;
}

brick_mask flood_mask(const brick_mask *start, const brick_mask *solid)
{
    uint64_t reached[BRICK_SIDE + 2] = {0}, growth = 1;
    brick_mask flooded;
    int first = 0;

    while (start->slices[first] == 0)
        first++;

    reached[first + 1] = (uint64_t)1 << lowest_bit(start->slices[first]);

    while (growth != 0) {
        growth = 0;

        for (int z = 1; z <= BRICK_SIDE; z++) {
            uint64_t within = solid->slices[z - 1],
                     slice = (reached[z - 1] | reached[z] | reached[z + 1]) & within;

            slice |= ((slice & ~LAST_COLUMN) << 1 | (slice & ~FIRST_COLUMN) >> 1) & within;
            slice |= (slice << BRICK_SIDE | slice >> BRICK_SIDE) & within;
            growth |= slice ^ reached[z];
            reached[z] = slice;
        }
    }

    memcpy(flooded.slices, reached + 1, sizeof flooded.slices);
    return flooded;
}

uint32_t mask_sample_count(const brick_mask *mask)
{
    uint32_t count = 0;

    for (int z = 0; z < BRICK_SIDE; z++)
        count += set_bit_count(mask->slices[z]);

    return count;
}

cell_box box_of_mask(const brick_mask *mask, const int32_t corner[3])
{
    uint64_t spans[3] = {0}, in_any_slice = 0;

    for (int z = 0; z < BRICK_SIDE; z++) {
        spans[2] |= (uint64_t)(mask->slices[z] != 0) << z;
        in_any_slice |= mask->slices[z];
    }

    for (int y = 0; y < BRICK_SIDE; y++) {
        uint64_t row = in_any_slice >> (y * BRICK_SIDE) & WHOLE_BRICK_ROW;

        spans[0] |= row;
        spans[1] |= (uint64_t)(row != 0) << y;
    }

    return cells_of_bits(corner, spans);
}

void mask_add_box(brick_mask *mask, const int32_t corner[3], cell_box box)
{
    box = cells_in_both(box, brick_box(corner));

    for (int32_t z = box.min[2]; !cells_are_none(box) && z <= box.max[2]; z++)
        for (int32_t y = box.min[1]; y <= box.max[1]; y++)
            mask->slices[z - corner[2]] |= bits_between(box.min[0] - corner[0], box.max[0] - corner[0])
                                           << ((y - corner[1]) * BRICK_SIDE);
}
