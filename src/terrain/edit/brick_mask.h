/* Sets of one brick's samples. */

#ifndef TERRAIN_EDIT_BRICK_MASK_H
#define TERRAIN_EDIT_BRICK_MASK_H

#include "terrain/edit/boxes.h"
#include "terrain/store/brick.h"

enum {
    FACE_COUNT = 6 /* a face is twice its axis, plus one on the upper side */
};

/* A bit for each of a brick's samples: x + 8 y in the word for z. */
typedef struct brick_mask {
    uint64_t slices[BRICK_SIDE];
} brick_mask;

static inline bool mask_is_empty(const brick_mask *mask)
{
    uint64_t any = 0;

    for (int z = 0; z < BRICK_SIDE; z++)
        any |= mask->slices[z];

    return any == 0;
}

static inline brick_mask mask_in_both(brick_mask a, const brick_mask *b)
{
    for (int z = 0; z < BRICK_SIDE; z++)
        a.slices[z] &= b->slices[z];

    return a;
}

static inline bool masks_meet(const brick_mask *a, const brick_mask *b)
{
    brick_mask both = mask_in_both(*a, b);
    return !mask_is_empty(&both);
}

/* The samples of the next brick that a mask touches across a face. */
brick_mask mask_across(const brick_mask *mask, uint32_t face);

/* What hangs together with the first sample of `start`, within `solid`. */
brick_mask flood_mask(const brick_mask *start, const brick_mask *solid);

uint32_t mask_sample_count(const brick_mask *mask);

/* `corner` is the brick's first sample. */
cell_box box_of_mask(const brick_mask *mask, const int32_t corner[3]);
void mask_add_box(brick_mask *mask, const int32_t corner[3], cell_box box);

#endif
