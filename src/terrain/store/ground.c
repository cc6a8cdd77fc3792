/* Reading samples through the field, the bounds and the edits. */

#include "terrain/store/ground.h"

/* How far a coordinate lies beyond the bounds, as a sample's value. Negative within them. */
static int64_t height_beyond(const cell_box *bounds, int axis, const sample_block *block, uint32_t index)
{
    int64_t at = block->origin[axis] + ((int64_t)index << block->level);
    int64_t below = bounds->min[axis] - at, above = at - bounds->max[axis];

    return floor_shift((below > above ? below : above) * SAMPLE_UNIT, block->level);
}

static void raise_samples(int16_t *values, uint32_t count, int64_t least)
{
    int16_t lowest = (int16_t)(least < OPEN_AIR ? least : OPEN_AIR);

    for (uint32_t i = 0; i < count; i++)
        values[i] = (int16_t)(values[i] > lowest ? values[i] : lowest);
}

/* A sample on a side becomes the least that is air, so the wall stands at the side. Those within are left as
   they are, and with them every surface that does not reach the wall. */
static void cut_off_at_bounds(const cell_box *bounds, sample_block *block)
{
    uint32_t first = 0, end = block->size[0];

    while (first < end && height_beyond(bounds, 0, block, first) >= 0)
        first++;

    while (end > first && height_beyond(bounds, 0, block, end - 1) >= 0)
        end--;

    for (uint32_t z = 0; z < block->size[2]; z++) {
        int64_t beyond_z = height_beyond(bounds, 2, block, z);

        for (uint32_t y = 0; y < block->size[1]; y++) {
            int16_t *row = block->values + sample_index(block, 0, y, z);
            int64_t beyond_y = height_beyond(bounds, 1, block, y),
                    beyond = beyond_y > beyond_z ? beyond_y : beyond_z;

            if (beyond >= 0)
                raise_samples(row, block->size[0], beyond);

            for (uint32_t x = 0; x < first; x++)
                raise_samples(row + x, 1, height_beyond(bounds, 0, block, x));

            for (uint32_t x = end; x < block->size[0]; x++)
                raise_samples(row + x, 1, height_beyond(bounds, 0, block, x));
        }
    }
}

static bool is_strictly_within(const cell_box *box, const cell_box *bounds)
{
    for (int axis = 0; axis < 3; axis++)
        if (box->min[axis] <= bounds->min[axis] || box->max[axis] >= bounds->max[axis])
            return false;

    return true;
}

scree_status ground_read_unedited(const ground *source, sample_block *block, arena *scratch)
{
    cell_box extent = block_extent(block);

    TRY(field_fill(source->field, block, scratch));

    if (!is_strictly_within(&extent, &source->bounds))
        cut_off_at_bounds(&source->bounds, block);

    return SCREE_OK;
}

scree_status ground_read(const ground *source, sample_block *block, arena *scratch)
{
    TRY(ground_read_unedited(source, block, scratch));

    store_overlay(source->edits, block);
    return SCREE_OK;
}

contents ground_classify(const ground *source, const cell_box *box)
{
    cell_box inside = *box;

    for (int axis = 0; axis < 3; axis++) {
        inside.min[axis] =
            box->min[axis] > source->bounds.min[axis] ? box->min[axis] : source->bounds.min[axis] + 1;
        inside.max[axis] =
            box->max[axis] < source->bounds.max[axis] ? box->max[axis] : source->bounds.max[axis] - 1;

        if (inside.min[axis] > inside.max[axis])
            return ALL_AIR;
    }

    if (store_meets(source->edits, &inside))
        return MAYBE_BOTH;

    contents found = field_classify(source->field, &inside);
    return found == ALL_SOLID && !is_strictly_within(box, &source->bounds) ? MAYBE_BOTH : found;
}
