/* A loose part is meshed with all other solid taken for air, which moves none of its vertices, since no other
   solid sample is next to one of its own. For the same reason, erasing it moves none of theirs. */

#include "terrain/edit/detach.h"

#include "terrain/edit/body.h"
#include "terrain/edit/parts.h"

enum {
    /* For a sample that is not next to solid, but next to air that is, and so tilts a normal. */
    CLEARED_VALUE = 3 * SAMPLE_UNIT / 2,
};

/* A mask of the part's samples in a block. */
static scree_status mask_of_part(const ground_part *part, const sample_block *block, arena *scratch,
                                 uint64_t **mask)
{
    cell_box extent = block_extent(block);

    TRY_MEMORY(*mask = ARENA_ZEROED(scratch, uint64_t, block->size[1] * block->size[2]));

    for (const clump *one = part->clumps.items; one != LIST_END(&part->clumps); one++) {
        cell_box shared = cells_in_both(brick_box(one->corner), extent);
        int32_t offset = one->corner[0] - block->origin[0];

        for (int32_t z = shared.min[2]; !cells_are_none(shared) && z <= shared.max[2]; z++) {
            for (int32_t y = shared.min[1]; y <= shared.max[1]; y++) {
                uint64_t bits =
                    one->samples.slices[z - one->corner[2]] >> ((y - one->corner[1]) * BRICK_SIDE) &
                    WHOLE_BRICK_ROW;

                (*mask)[(uint32_t)(y - block->origin[1]) +
                        (uint32_t)(z - block->origin[2]) * block->size[1]] |=
                    offset < 0 ? bits >> -offset : bits << offset;
            }
        }
    }

    return SCREE_OK;
}

static scree_status keep_part(const void *user, sample_block *block, arena *scratch)
{
    uint64_t *own;

    TRY(mask_of_part(user, block, scratch, &own));

    for (uint32_t row = 0; row < block->size[1] * block->size[2]; row++) {
        int16_t *values = block->values + (size_t)row * block->row_stride;

        for (uint64_t others = signs_of_row(values, block->size[0]) & ~own[row]; others; others &= others - 1)
            values[lowest_bit(others)] = CLEARED_VALUE;
    }

    return SCREE_OK;
}

/* Clears the part, and the air next to it too, whose values would else bend a surface that is built there
 * later. */
static scree_status erase_in_tile(const ground_part *part, const cell_box *tile, arena *scratch,
                                  sample_patch *patch)
{
    uint64_t *loose, *staying = ARENA_ARRAY(scratch, uint64_t, patch->row_count);
    uint64_t *in_use = ARENA_ZEROED(scratch, uint64_t, patch->row_count); /* staying, or next to that */
    uint32_t slice = patch->before.size[1];

    TRY_MEMORY(staying);
    TRY_MEMORY(in_use);
    TRY(mask_of_part(part, &patch->before, scratch, &loose));

    for (uint32_t row = 0; row < patch->row_count; row++)
        staying[row] = patch->was_solid[row] & ~loose[row];

    for (uint32_t row = slice; row + slice < patch->row_count; row++)
        in_use[row] = staying[row] | beside_mask(patch, staying, row);

    for (int32_t z = tile->min[2]; z <= tile->max[2]; z++) {
        for (int32_t y = tile->min[1]; y <= tile->max[1]; y++) {
            uint32_t row = row_of_patch(patch, y, z);
            int16_t *values = patch->after.values + (size_t)row * patch->after.row_stride;
            uint64_t cleared = (loose[row] | beside_mask(patch, loose, row)) & ~in_use[row];
            uint64_t near = beside_mask(patch, in_use, row);

            for (cleared &= columns_of_patch(patch, tile); cleared; cleared &= cleared - 1)
                values[lowest_bit(cleared)] = near >> lowest_bit(cleared) & 1 ? CLEARED_VALUE : OPEN_AIR;

            patch_note_row(patch, row);
        }
    }

    return SCREE_OK;
}

static scree_status erase_part(const ground_part *part, ground *staged, arena *scratch, arena *lasting,
                               cell_boxes *changed)
{
    cell_box box = cells_in_both(cells_widened(part->box, 1), cells_widened(staged->bounds, -1));

    for (tiling tiles = patch_tiling(box); next_tile(&tiles);) {
        arena_mark mark = arena_save(scratch);
        cell_box read = cells_widened(tiles.tile, 2);
        sample_patch patch;

        TRY(patch_read(staged, &read, scratch, &patch));
        TRY(erase_in_tile(part, &tiles.tile, scratch, &patch));
        TRY(patch_write(&patch, &tiles.tile, staged, lasting, changed));
        arena_rewind(scratch, mark);
    }

    return SCREE_OK;
}

scree_status detach_from_ground(scree_world *world, ground *staged, const terrain_edit *edit, arena *scratch,
                                cell_boxes *changed, scree_edit_result *result, cell_box *bounds)
{
    arena *lasting = &world->update.memory;
    arena_mark start = arena_save(scratch);
    ground_parts parts = {0};

    TRY(find_loose_ground(staged, &world->settings.anchors, edit, scratch, &parts));

    scree_piece **pieces = ARENA_ARRAY(lasting, scree_piece *, parts.count);
    TRY_MEMORY(pieces);

    result->pieces = pieces;

    for (uint32_t i = 0; i < parts.count; i++) {
        const ground_part *part = &parts.items[i];
        arena_mark mark = arena_save(scratch);
        surface skin;

        TRY(skin_of_ground(staged, part->box, keep_part, part, scratch, &skin));
        TRY(piece_of_ground(&skin, staged->cell_size, scratch, &pieces[i]));
        result->piece_count++;
        *bounds = cells_around_both(*bounds, cells_widened(part->box, 1));
        arena_rewind(scratch, mark);
    }

    for (uint32_t i = 0; i < parts.count; i++)
        TRY(erase_part(&parts.items[i], staged, scratch, lasting, changed));

    arena_rewind(scratch, start);
    return SCREE_OK;
}
