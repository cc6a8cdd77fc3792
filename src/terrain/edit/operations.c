/* Shapes are joined to the ground by the least or the greatest of two signed distances, a row at a time. The
   few samples at which that would move a surface that must stay are then put back. */

#include "terrain/edit/operations.h"

#include <stddef.h>
#include <stdlib.h>

enum {
    BAND_DEPTH = -EDIT_BAND * SAMPLE_UNIT,
    SMOOTHED_BAND = 3 * SAMPLE_UNIT, /* around the surface */
    NEIGHBOR_COUNT = 6,
};

typedef struct row_work {
    const terrain_edit *edit;
    sample_patch *patch;
    const uint64_t *hard; /* a mask of the indestructible samples; NULL if there is none */
    ptrdiff_t neighbors[NEIGHBOR_COUNT];
    int16_t ceilings[MOST_PATCH_WIDTH]; /* on depths, which keep out the columns that must not change */

    uint32_t row;
    size_t start; /* the index of its first sample */
    int16_t depths[MOST_PATCH_WIDTH];
    uint64_t inside;
} row_work;

static inline int16_t least_value(int16_t a, int16_t b)
{
    return a < b ? a : b;
}

static inline int16_t greatest_value(int16_t a, int16_t b)
{
    return a > b ? a : b;
}

/* As far from the surface, on its other side. */
static inline int16_t mirrored(int16_t value)
{
    return (int16_t)~value;
}

static inline int16_t combined(int32_t op, int16_t value, int16_t depth)
{
    if (op == SCREE_ADD)
        return least_value(value, mirrored(depth));

    if (op == SCREE_XOR)
        return least_value(greatest_value(value, depth), mirrored(least_value(value, depth)));

    return greatest_value(value, depth);
}

static ALWAYS_INLINE void combine_row(int32_t op, const row_work *work)
{
    const sample_block *after = &work->patch->after;

    for (uint32_t start = 0; start < after->size[0]; start += ROW_ALIGNMENT) {
        int16_t values[ROW_ALIGNMENT];
        const int16_t *depths = work->depths + start;

        memcpy(values, after->values + work->start + start, sizeof values);

        KEEP_LOOP
        for (int x = 0; x < ROW_ALIGNMENT; x++) {
            int16_t outcome = combined(op, values[x], depths[x]);
            values[x] = depths[x] > BAND_DEPTH ? outcome : values[x];
        }

        memcpy(after->values + work->start + start, values, sizeof values);
    }
}

/* The second difference along an axis. Where an earlier edit's band ends the values jump, which is no
   curvature, so away from the surface the steeper side is cut down to a plausible slope. */
static int32_t bend_between(int32_t below, int32_t value, int32_t above)
{
    int32_t down = below - value, up = above - value;

    if ((below < 0) != (value < 0) || (above < 0) != (value < 0))
        return down + up;

    int32_t gentle = abs(down) < abs(up) ? down : up, steep = down + up - gentle;
    int32_t limit = abs(gentle) > SAMPLE_UNIT ? abs(gentle) : SAMPLE_UNIT;

    return gentle + (abs(steep) <= limit ? steep : (steep < 0 ? -limit : limit));
}

/* One step of diffusion, which leaves planes alone. It fades out over the shape's outermost cell. */
static void smooth_row(const row_work *work, uint64_t at_surface)
{
    for (uint64_t bits = work->inside; bits; bits &= bits - 1) {
        uint32_t x = lowest_bit(bits);
        const int16_t *sample = work->patch->before.values + work->start + x;
        int32_t bend = 0, strength = least_value(work->depths[x], SAMPLE_UNIT);

        if (abs(*sample) >= SMOOTHED_BAND && !(at_surface >> x & 1))
            continue;

        for (int i = 0; i < NEIGHBOR_COUNT; i += 2)
            bend += bend_between(sample[work->neighbors[i]], *sample, sample[work->neighbors[i + 1]]);

        work->patch->after.values[work->start + x] =
            (int16_t)(*sample + bend / (NEIGHBOR_COUNT + 1) * strength / SAMPLE_UNIT);
    }
}

/* A sample more than a cell outside the shape has no part in the new surface, and must not move the old one.
 */
static void spare_distant_surface(const row_work *work, uint64_t at_surface)
{
    for (uint64_t bits = at_surface & ~work->inside; bits; bits &= bits - 1) {
        size_t index = work->start + lowest_bit(bits);

        if (work->depths[lowest_bit(bits)] < -SAMPLE_UNIT)
            work->patch->after.values[index] = work->patch->before.values[index];
    }
}

/* An indestructible sample stays, and so does the air that shapes its surface, unless that is filled. Where
   one is laid bare, its surface comes at least halfway to the next sample. */
static void spare_hard_samples(const row_work *work, uint64_t columns)
{
    const sample_patch *patch = work->patch;
    const material_set *hard_materials = &work->edit->queued.indestructible;

    for (uint64_t bits = (work->hard[work->row] | beside_mask(patch, work->hard, work->row)) & columns; bits;
         bits &= bits - 1) {
        size_t index = work->start + lowest_bit(bits);
        const int16_t *before = patch->before.values + index;
        int16_t *after = patch->after.values + index;
        bool is_hard = work->hard[work->row] >> lowest_bit(bits) & 1;

        if (is_hard || (*before >= 0 && (*after >= 0 || work->edit->queued.op == SCREE_SMOOTH))) {
            *after = *before;
            continue;
        }

        for (int i = 0; i < NEIGHBOR_COUNT; i++) {
            ptrdiff_t step = work->neighbors[i];

            if (before[step] < 0 &&
                material_set_has(hard_materials, material_at(&patch->before, index + (size_t)step)))
                *after = least_value(*after, mirrored(before[step]));
        }
    }
}

static uint8_t material_of_deepest_neighbor(const row_work *work, size_t index)
{
    const int16_t *sample = work->patch->before.values + index;
    ptrdiff_t deepest = work->neighbors[0];

    for (int i = 1; i < NEIGHBOR_COUNT; i++)
        if (sample[work->neighbors[i]] < sample[deepest])
            deepest = work->neighbors[i];

    return material_at(&work->patch->before, index + (size_t)deepest);
}

static void place_materials(const row_work *work)
{
    sample_patch *patch = work->patch;
    const queued_edit *queued = &work->edit->queued;
    bool smooths = queued->op == SCREE_SMOOTH;
    uint64_t bits = patch->is_solid[work->row] & work->inside & ~(work->hard ? work->hard[work->row] : 0);

    if (smooths)
        bits &= ~patch->was_solid[work->row];
    else if (!patch->after.has_several_materials && patch->after.material == queued->material)
        return;

    for (; bits; bits &= bits - 1) {
        uint32_t x = lowest_bit(bits);

        patch_set_material(patch, work->row, x,
                           smooths ? material_of_deepest_neighbor(work, work->start + x)
                                   : (uint8_t)queued->material);
    }
}

static void operate_on_row(const row_work *work, uint64_t columns)
{
    sample_patch *patch = work->patch;
    int32_t op = work->edit->queued.op;
    uint64_t solid = patch->was_solid[work->row];
    uint64_t at_surface = columns & ((solid & beside_gap(patch, patch->was_solid, work->row)) |
                                     (~solid & beside_mask(patch, patch->was_solid, work->row)));
    bool only_clears = op == SCREE_SUBTRACT || op == SCREE_INTERSECT;

    if (only_clears)
        combine_row(SCREE_SUBTRACT, work);
    else if (op == SCREE_ADD)
        combine_row(SCREE_ADD, work);
    else if (op == SCREE_XOR)
        combine_row(SCREE_XOR, work);
    else if (op == SCREE_SMOOTH)
        smooth_row(work, at_surface);

    spare_distant_surface(work, at_surface);

    if (work->hard)
        spare_hard_samples(work, columns);

    patch_note_row(patch, work->row);

    if (!only_clears)
        place_materials(work);
}

uint64_t row_of_materials(const sample_block *block, uint32_t row, uint64_t solid, const material_set *set)
{
    uint64_t found = 0;

    if (!block->has_several_materials)
        return material_set_has(set, block->material) ? solid : 0;

    for (; solid; solid &= solid - 1)
        if (material_set_has(set, block->materials[(size_t)row * block->row_stride + lowest_bit(solid)]))
            found |= (uint64_t)1 << lowest_bit(solid);

    return found;
}

static scree_status find_hard_samples(row_work *work, arena *scratch)
{
    const sample_patch *patch = work->patch;
    const material_set *materials = &work->edit->queued.indestructible;
    uint64_t in_any_row = 0;

    if (material_set_is_empty(materials))
        return SCREE_OK;

    uint64_t *hard = ARENA_ARRAY(scratch, uint64_t, patch->row_count);
    TRY_MEMORY(hard);

    for (uint32_t row = 0; row < patch->row_count; row++)
        in_any_row |= hard[row] = row_of_materials(&patch->before, row, patch->was_solid[row], materials);

    work->hard = in_any_row ? hard : NULL;
    return SCREE_OK;
}

/* Says whether any of the row's columns lies within the band. The others get depths that do not. */
static bool find_depths(row_work *work, uint64_t columns, int32_t y, int32_t z)
{
    const sample_block *block = &work->patch->before;
    int16_t deepest = INT16_MIN;

    find_row_depths(&work->edit->shape, (int32_t[3]){block->origin[0], y, z}, (int32_t)block->size[0],
                    work->depths);

    for (uint32_t start = 0; start < block->size[0]; start += ROW_ALIGNMENT) {
        KEEP_LOOP
        for (size_t x = 0; x < ROW_ALIGNMENT; x++) {
            work->depths[start + x] = least_value(work->depths[start + x], work->ceilings[start + x]);
            deepest = greatest_value(deepest, work->depths[start + x]);
        }
    }

    work->inside = deepest < 0 ? 0 : ~signs_of_row(work->depths, block->size[0]) & columns;
    return deepest > BAND_DEPTH;
}

scree_status operate_on_patch(const terrain_edit *edit, const cell_box *box, arena *scratch,
                              sample_patch *patch)
{
    const sample_block *block = &patch->before;
    ptrdiff_t row_stride = (ptrdiff_t)block->row_stride, slice_stride = (ptrdiff_t)block->slice_stride;
    row_work work = {.edit = edit,
                     .patch = patch,
                     .neighbors = {-1, 1, -row_stride, row_stride, -slice_stride, slice_stride}};
    uint64_t columns = columns_of_patch(patch, box);

    TRY(find_hard_samples(&work, scratch));

    for (int x = 0; x < MOST_PATCH_WIDTH; x++)
        work.ceilings[x] = columns >> x & 1 ? INT16_MAX : INT16_MIN;

    for (int32_t z = box->min[2]; z <= box->max[2]; z++) {
        for (int32_t y = box->min[1]; y <= box->max[1]; y++) {
            if (!find_depths(&work, columns, y, z))
                continue;

            work.row = row_of_patch(patch, y, z);
            work.start = (size_t)work.row * block->row_stride;
            operate_on_row(&work, columns);
        }
    }

    return SCREE_OK;
}
