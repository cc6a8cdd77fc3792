/* The steps of making a volume's tiles, which importing and loading share. */

#include "terrain/field/volume.h"

scree_status volume_set_size(volume_field *made, const uint32_t size[3], scree_error *error)
{
    uint64_t count = 0;

    TRY(field_check_size(size, &count, error));

    made->base.is_bounded = true;
    made->tile_count = 1;

    for (int axis = 0; axis < 3; axis++) {
        made->size[axis] = size[axis];
        made->tiles_along[axis] = (size[axis] + 2 * VOLUME_MARGIN + VOLUME_TILE - 1) / VOLUME_TILE;
        made->tile_count *= made->tiles_along[axis];
        made->base.bounds.min[axis] = -1;
        made->base.bounds.max[axis] = (int32_t)size[axis];
    }

    return SCREE_OK;
}

scree_status volume_allocate_tiles(volume_field *made)
{
    TRY_MEMORY(made->tiles = heap_allocate(made->base.memory, made->tile_count, sizeof(volume_tile)));

    for (uint32_t i = 0; i < made->tile_count; i++)
        made->tiles[i] = (volume_tile){.values = NO_INDEX, .materials = NO_INDEX, .contents = ALL_AIR};

    return SCREE_OK;
}

scree_status volume_allocate_samples(volume_field *made)
{
    if (made->kept_values > 0)
        TRY_MEMORY(made->values = heap_allocate(made->base.memory, made->kept_values, sizeof *made->values));

    if (made->kept_materials > 0)
        TRY_MEMORY(made->materials =
                       heap_allocate(made->base.memory, made->kept_materials, sizeof *made->materials));

    made->base.bytes = (uint64_t)made->tile_count * sizeof(volume_tile) +
                       (uint64_t)made->kept_values * sizeof *made->values +
                       (uint64_t)made->kept_materials * sizeof *made->materials;
    return SCREE_OK;
}

static contents contents_of_values(const int16_t values[VOLUME_TILE_SAMPLES])
{
    uint32_t solid_count = 0;

    for (uint32_t i = 0; i < VOLUME_TILE_SAMPLES; i++)
        solid_count += values[i] < 0;

    return solid_count == 0 ? ALL_AIR : solid_count == VOLUME_TILE_SAMPLES ? ALL_SOLID : MAYBE_BOTH;
}

void volume_survey(volume_field *made)
{
    uint8_t highest = 0;

    for (uint32_t i = 0; i < made->tile_count; i++) {
        volume_tile *tile = &made->tiles[i];

        if (tile->values != NO_INDEX)
            tile->contents = (uint8_t)contents_of_values(made->values[tile->values]);

        highest = tile->material > highest ? tile->material : highest;
    }

    for (uint32_t kept = 0; kept < made->kept_materials; kept++)
        for (uint32_t i = 0; i < VOLUME_TILE_SAMPLES; i++)
            highest = made->materials[kept][i] > highest ? made->materials[kept][i] : highest;

    made->base.material_count = highest + 1U;
}
