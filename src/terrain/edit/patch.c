/* Reading patches from the ground, and writing them back. */

#include "terrain/edit/patch.h"

#include "terrain/query/cells.h"

scree_status patch_read(const ground *source, const cell_box *box, arena *scratch, sample_patch *patch)
{
    sample_block *before = &patch->before, *after = &patch->after;

    TRY(read_cells(source, box, scratch, before));
    TRY(block_create(after, before->origin, before->size, 0, scratch));

    uint32_t rows = patch->row_count = before->size[1] * before->size[2];
    size_t count = (size_t)rows * before->row_stride;

    memcpy(after->values, before->values, count * sizeof(int16_t));
    after->has_several_materials = before->has_several_materials;
    after->material = before->material;

    if (before->has_several_materials)
        memcpy(after->materials, before->materials, count);

    TRY_MEMORY(patch->was_solid = ARENA_ZEROED(scratch, uint64_t, 4 * (uint64_t)rows));
    patch->is_solid = patch->was_solid + rows;
    patch->changed = patch->is_solid + rows;
    patch->repainted = patch->changed + rows;

    for (uint32_t row = 0; row < rows; row++)
        patch->was_solid[row] = patch->is_solid[row] =
            signs_of_row(before->values + (size_t)row * before->row_stride, before->size[0]);

    return SCREE_OK;
}

void patch_note_row(sample_patch *patch, uint32_t row)
{
    uint32_t stride = patch->before.row_stride, width = patch->before.size[0];
    const int16_t *before = patch->before.values + (size_t)row * stride;
    const int16_t *after = patch->after.values + (size_t)row * stride;
    int16_t differs[MOST_PATCH_WIDTH];

    for (uint32_t start = 0; start < width; start += ROW_ALIGNMENT) {
        KEEP_LOOP
        for (size_t x = 0; x < ROW_ALIGNMENT; x++)
            differs[start + x] = before[start + x] != after[start + x] ? -1 : 0;
    }

    patch->is_solid[row] = signs_of_row(after, width);
    patch->changed[row] = signs_of_row(differs, width);
}

void patch_set_material(sample_patch *patch, uint32_t row, uint32_t x, uint8_t material)
{
    size_t index = (size_t)row * patch->after.row_stride + x;
    uint64_t bit = (uint64_t)1 << x;

    if (material_at(&patch->after, index) == material)
        return;

    block_spread_material(&patch->after);
    patch->after.materials[index] = material;
    patch->changed[row] |= bit;
    patch->repainted[row] |= patch->was_solid[row] & bit;
}

/* Copies the changed samples of a part that lies in one brick. */
static void copy_changes(const sample_patch *patch, const cell_box *part, const int32_t corner[3],
                         open_brick *open)
{
    const sample_block *after = &patch->after;
    uint64_t columns = columns_of_patch(patch, part);
    int32_t offset = after->origin[0] - corner[0];

    for (int32_t z = part->min[2]; z <= part->max[2]; z++) {
        for (int32_t y = part->min[1]; y <= part->max[1]; y++) {
            uint32_t row = row_of_patch(patch, y, z);
            int32_t brick_row = (y - corner[1]) + (z - corner[2]) * BRICK_SIDE;
            uint64_t bits = patch->changed[row] & columns;

            open->edited[brick_row] |= (uint8_t)(offset < 0 ? bits >> -offset : bits << offset);

            for (; bits; bits &= bits - 1) {
                size_t from = (size_t)row * after->row_stride + lowest_bit(bits);
                int32_t to = brick_row * BRICK_SIDE + offset + (int32_t)lowest_bit(bits);

                open->values[to] = after->values[from];
                open->materials[to] = material_at(after, from);
            }
        }
    }
}

static cell_box changes_within(const sample_patch *patch, const cell_box *box)
{
    uint64_t columns = columns_of_patch(patch, box), in_any_row = 0, rows = 0, slices = 0;
    const int32_t *origin = patch->before.origin;

    for (int32_t z = box->min[2]; z <= box->max[2]; z++) {
        for (int32_t y = box->min[1]; y <= box->max[1]; y++) {
            uint64_t bits = patch->changed[row_of_patch(patch, y, z)] & columns;

            in_any_row |= bits;
            rows |= (uint64_t)(bits != 0) << (y - origin[1]);
            slices |= (uint64_t)(bits != 0) << (z - origin[2]);
        }
    }

    return cells_of_bits(origin, (uint64_t[3]){in_any_row, rows, slices});
}

scree_status patch_write(const sample_patch *patch, const cell_box *box, ground *target, arena *lasting,
                         cell_boxes *changed)
{
    cell_box around = changes_within(patch, box);

    for (tiling bricks = {.whole = around, .shift = BRICK_SHIFT}; next_tile(&bricks);) {
        cell_box part = changes_within(patch, &bricks.tile);
        open_brick open;

        if (cells_are_none(part))
            continue;

        int32_t corner[3] = {brick_start(part.min[0]), brick_start(part.min[1]), brick_start(part.min[2])};

        brick_unpack(store_find(target->edits, corner), &open);
        copy_changes(patch, &part, corner, &open);
        TRY(store_put(&target->edits, lasting->memory, corner, &open));
    }

    /* A box for each chunk, since a round shape often misses the chunk at a corner of its bounds. */
    for (tiling chunks = {.whole = around, .shift = TILE_SHIFT}; next_tile(&chunks);) {
        cell_box part = changes_within(patch, &chunks.tile);

        if (!cells_are_none(part))
            TRY(LIST_PUSH(lasting, changed, part));
    }

    return SCREE_OK;
}
