/* A patch: a box of the ground's samples before and after a change, with masks that have a bit for each
   sample. A mask is a word for each row, and the rows run along Y and then Z. */

#ifndef TERRAIN_EDIT_PATCH_H
#define TERRAIN_EDIT_PATCH_H

#include "terrain/edit/boxes.h"
#include "terrain/store/ground.h"

enum {
    TILE_SHIFT = 5,
    MOST_PATCH_WIDTH = 48,
};

typedef struct sample_patch {
    sample_block before, after;
    uint32_t row_count;

    uint64_t *was_solid, *is_solid;
    uint64_t *changed;   /* in any way */
    uint64_t *repainted; /* solid before and after, in different materials */
} sample_patch;

typedef LIST_OF(cell_box) cell_boxes;

/* Tiles as wide as a chunk. A small box is one tile, wherever it lies. */
static inline tiling patch_tiling(cell_box box)
{
    if (cells_are_none(box) || cells_across(box) >= (1 << TILE_SHIFT))
        return (tiling){.whole = box, .shift = TILE_SHIFT};

    return (tiling){.whole = box, .shift = UNTILED};
}

/* The top bits of four values, the first lowest. */
static inline uint64_t signs_of_four(const int16_t *values)
{
    uint64_t lanes = (uint64_t)(uint16_t)values[0] | (uint64_t)(uint16_t)values[1] << 16 |
                     (uint64_t)(uint16_t)values[2] << 32 | (uint64_t)(uint16_t)values[3] << 48;

    return (lanes & 0x8000800080008000U) * 0x0000200040008001U >> 60;
}

/* A bit for each of a row's values that is negative. The row is padded as a block's is. */
static inline uint64_t signs_of_row(const int16_t *values, uint32_t count)
{
    uint64_t signs = 0;

    for (uint32_t x = 0; x < count; x += 8)
        signs |= (signs_of_four(values + x) | signs_of_four(values + x + 4) << 4) << x;

    return signs & (((uint64_t)1 << count) - 1);
}

/* The samples of a row that have one of their six neighbours in the mask. The row is not at the patch's side.
 */
static inline uint64_t beside_mask(const sample_patch *patch, const uint64_t *mask, uint32_t row)
{
    uint32_t slice = patch->before.size[1];

    return mask[row] << 1 | mask[row] >> 1 | mask[row - 1] | mask[row + 1] | mask[row - slice] |
           mask[row + slice];
}

/* The same for the samples that are not in the mask. */
static inline uint64_t beside_gap(const sample_patch *patch, const uint64_t *mask, uint32_t row)
{
    uint32_t slice = patch->before.size[1];

    return ~(mask[row] << 1 & mask[row] >> 1 & mask[row - 1] & mask[row + 1] & mask[row - slice] &
             mask[row + slice]);
}

static inline uint32_t row_of_patch(const sample_patch *patch, int32_t y, int32_t z)
{
    return (uint32_t)(y - patch->before.origin[1]) +
           (uint32_t)(z - patch->before.origin[2]) * patch->before.size[1];
}

/* The bits of each row that lie within a box, which lies within the patch. */
static inline uint64_t columns_of_patch(const sample_patch *patch, const cell_box *box)
{
    return bits_between(box->min[0] - patch->before.origin[0], box->max[0] - patch->before.origin[0]);
}

/* Nothing has changed yet. The box is up to MOST_PATCH_WIDTH samples wide. */
scree_status patch_read(const ground *source, const cell_box *box, arena *scratch, sample_patch *patch);

/* Brings the masks of a row up to date with its values. */
void patch_note_row(sample_patch *patch, uint32_t row);

/* Of a sample that is now solid, in a row that has been noted. */
void patch_set_material(sample_patch *patch, uint32_t row, uint32_t x, uint8_t material);

/* Stores what changed within a box, and appends boxes around it to a list in `lasting`. */
scree_status patch_write(const sample_patch *patch, const cell_box *box, ground *target, arena *lasting,
                         cell_boxes *changed);

#endif
