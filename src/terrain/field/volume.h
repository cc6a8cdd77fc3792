/* A field that holds a volume's samples, in tiles of 8 by 8 by 8.

   A tile keeps its values only if the surface comes near it, and its materials only if its solid has several.
   The tiles also cover a margin of the surroundings; beyond that is open air. */

#ifndef TERRAIN_FIELD_VOLUME_H
#define TERRAIN_FIELD_VOLUME_H

#include "terrain/field/kind.h"

enum {
    VOLUME_MARGIN = 2,
    VOLUME_TILE = 8,
    VOLUME_TILE_SAMPLES = VOLUME_TILE * VOLUME_TILE * VOLUME_TILE,
};

typedef struct volume_tile {
    uint32_t values, materials; /* which of the field's; NO_INDEX if it keeps none */
    uint8_t contents;
    uint8_t material;
} volume_tile;

typedef struct volume_field {
    field base;
    uint32_t size[3];

    volume_tile *tiles; /* along X, then Y, then Z, as are the samples in each */
    uint32_t tiles_along[3], tile_count;

    int16_t (*values)[VOLUME_TILE_SAMPLES];
    uint8_t (*materials)[VOLUME_TILE_SAMPLES];
    uint32_t kept_values, kept_materials;
} volume_field;

static inline volume_tile *volume_tile_at(const volume_field *source, uint32_t x, uint32_t y, uint32_t z)
{
    return &source->tiles[x + source->tiles_along[0] * (y + source->tiles_along[1] * z)];
}

/* The steps of making one, in order. The tiles are set between the second and the third, and what they keep
   between the last two. */
scree_status volume_set_size(volume_field *made, const uint32_t size[3], scree_error *error);
scree_status volume_allocate_tiles(volume_field *made);
scree_status volume_allocate_samples(volume_field *made);
void volume_survey(volume_field *made);

scree_status volume_import(field *made, const scree_terrain_desc *desc, arena *scratch, scree_error *error);

#endif
