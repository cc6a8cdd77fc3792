/* Reading and saving a volume's tiles. */

#include "terrain/field/volume.h"

/* A tile's word in a save has its material in the lowest byte. */
enum {
    SAVED_SOLID = 1 << 8,
    SAVED_VALUES = 1 << 9,
    SAVED_MATERIALS = 1 << 10,
};

static void save_volume(const field *base, save_writer *writer)
{
    const volume_field *source = (const volume_field *)base;

    for (int axis = 0; axis < 3; axis++)
        save_word(writer, source->size[axis]);

    for (uint32_t i = 0; i < source->tile_count; i++) {
        const volume_tile *tile = &source->tiles[i];
        uint32_t shape = tile->values != NO_INDEX      ? SAVED_VALUES
                         : tile->contents == ALL_SOLID ? SAVED_SOLID
                                                       : 0;

        save_word(writer, tile->material | shape | (tile->materials != NO_INDEX ? SAVED_MATERIALS : 0));
    }

    for (uint32_t kept = 0; kept < source->kept_values; kept++) {
        const int16_t *values = source->values[kept];

        for (uint32_t i = 0; i < VOLUME_TILE_SAMPLES; i += 2)
            save_word(writer, (uint16_t)values[i] | (uint32_t)(uint16_t)values[i + 1] << 16);
    }

    for (uint32_t kept = 0; kept < source->kept_materials; kept++)
        field_save_bytes(writer, source->materials[kept], VOLUME_TILE_SAMPLES);
}

static scree_status load_tiles(volume_field *made, save_reader *reader)
{
    EXPECT(made->tile_count <= reader->words_left);
    TRY(volume_allocate_tiles(made));

    for (uint32_t i = 0; i < made->tile_count; i++) {
        volume_tile *tile = &made->tiles[i];
        uint32_t word = load_word(reader);

        EXPECT(word < 2 * SAVED_MATERIALS && !((word & SAVED_SOLID) && (word & SAVED_VALUES)));

        tile->material = (uint8_t)word;
        tile->contents = word & SAVED_SOLID ? ALL_SOLID : ALL_AIR;
        tile->values = word & SAVED_VALUES ? made->kept_values++ : NO_INDEX;
        tile->materials = word & SAVED_MATERIALS ? made->kept_materials++ : NO_INDEX;
    }

    return SCREE_OK;
}

static scree_status load_volume(field *made, save_reader *reader, const scree_terrain_desc *desc,
                                scree_error *error)
{
    volume_field *source = (volume_field *)made;
    uint32_t size[3];

    (void)desc;
    (void)error;

    for (int axis = 0; axis < 3; axis++)
        size[axis] = load_word(reader);

    EXPECT(volume_set_size(source, size, NULL) == SCREE_OK);
    TRY(load_tiles(source, reader));
    EXPECT((2 * (uint64_t)source->kept_values + source->kept_materials) * (VOLUME_TILE_SAMPLES / 4) <=
           reader->words_left);
    TRY(volume_allocate_samples(source));

    for (uint32_t kept = 0; kept < source->kept_values; kept++) {
        for (uint32_t i = 0; i < VOLUME_TILE_SAMPLES; i += 2) {
            uint32_t word = load_word(reader);

            source->values[kept][i] = (int16_t)(uint16_t)word;
            source->values[kept][i + 1] = (int16_t)(uint16_t)(word >> 16);
        }
    }

    for (uint32_t kept = 0; kept < source->kept_materials; kept++)
        field_load_bytes(reader, source->materials[kept], VOLUME_TILE_SAMPLES);

    volume_survey(source);
    return SCREE_OK;
}

static void release_volume(field *base)
{
    volume_field *source = (volume_field *)base;

    heap_free(source->tiles);
    heap_free(source->values);
    heap_free(source->materials);
}

static contents classify_volume(const field *base, const cell_box *box)
{
    const volume_field *source = (const volume_field *)base;
    uint32_t first[3], last[3];
    uint32_t seen = 0; /* a bit for each kind of contents */

    for (int axis = 0; axis < 3; axis++) {
        int64_t low = (int64_t)box->min[axis] + VOLUME_MARGIN, high = (int64_t)box->max[axis] + VOLUME_MARGIN;
        int64_t end = (int64_t)source->tiles_along[axis] * VOLUME_TILE;

        if (high < 0 || low >= end)
            return ALL_AIR;

        seen |= low < 0 || high >= end ? 1U << ALL_AIR : 0;
        first[axis] = (uint32_t)(low < 0 ? 0 : low) / VOLUME_TILE;
        last[axis] = (uint32_t)(high >= end ? end - 1 : high) / VOLUME_TILE;
    }

    for (uint32_t z = first[2]; z <= last[2]; z++) {
        for (uint32_t y = first[1]; y <= last[1]; y++) {
            for (uint32_t x = first[0]; x <= last[0]; x++)
                seen |= 1U << volume_tile_at(source, x, y, z)->contents;

            if (seen != 1U << ALL_AIR && seen != 1U << ALL_SOLID)
                return MAYBE_BOTH;
        }
    }

    return seen == 1U << ALL_AIR ? ALL_AIR : ALL_SOLID;
}

/* Samples of a row that lie in one tile, or one sample that lies in none. */
typedef struct tile_run {
    const volume_tile *tile;
    uint32_t first; /* in the tile */
    uint32_t count;
} tile_run;

static tile_run run_from(const volume_field *source, const uint32_t at[3], uint32_t level, uint32_t most)
{
    static const volume_tile outside = {.values = NO_INDEX, .materials = NO_INDEX, .contents = ALL_AIR};

    for (int axis = 2; axis >= 0; axis--)
        if (at[axis] / VOLUME_TILE >= source->tiles_along[axis])
            return (tile_run){&outside, 0, axis == 0 ? 1 : most};

    uint32_t count = ((VOLUME_TILE - 1 - at[0] % VOLUME_TILE) >> level) + 1;

    return (tile_run){volume_tile_at(source, at[0] / VOLUME_TILE, at[1] / VOLUME_TILE, at[2] / VOLUME_TILE),
                      at[0] % VOLUME_TILE +
                          VOLUME_TILE * (at[1] % VOLUME_TILE + VOLUME_TILE * (at[2] % VOLUME_TILE)),
                      count < most ? count : most};
}

static void read_values(const volume_field *source, tile_run run, uint32_t level, int16_t *to)
{
    if (run.tile->values == NO_INDEX) {
        int16_t value = (int16_t)floor_shift(run.tile->contents == ALL_SOLID ? DEEP_SOLID : OPEN_AIR, level);

        for (uint32_t i = 0; i < run.count; i++)
            to[i] = value;

        return;
    }

    for (uint32_t i = 0; i < run.count; i++)
        to[i] = (int16_t)floor_shift(source->values[run.tile->values][run.first + (i << level)], level);
}

static void read_materials(const volume_field *source, tile_run run, uint32_t level, uint8_t *to)
{
    for (uint32_t i = 0; i < run.count; i++)
        to[i] = run.tile->materials == NO_INDEX
                    ? run.tile->material
                    : source->materials[run.tile->materials][run.first + (i << level)];
}

static scree_status fill_volume(const field *base, sample_block *block, arena *scratch)
{
    const volume_field *source = (const volume_field *)base;
    bool has_materials = base->material_count > 1;
    uint32_t at[3]; /* from the first tile's corner; what lies before that wraps to far after it */

    (void)scratch;

    for (uint32_t z = 0; z < block->size[2]; z++) {
        at[2] = (uint32_t)sample_coordinate(block, 2, z) + VOLUME_MARGIN;

        for (uint32_t y = 0; y < block->size[1]; y++) {
            size_t row = sample_index(block, 0, y, z);

            at[1] = (uint32_t)sample_coordinate(block, 1, y) + VOLUME_MARGIN;

            for (uint32_t x = 0; x < block->size[0];) {
                at[0] = (uint32_t)sample_coordinate(block, 0, x) + VOLUME_MARGIN;

                tile_run run = run_from(source, at, block->level, block->size[0] - x);

                read_values(source, run, block->level, block->values + row + x);

                if (has_materials)
                    read_materials(source, run, block->level, block->materials + row + x);

                x += run.count;
            }
        }
    }

    if (has_materials)
        field_survey_materials(block);

    return SCREE_OK;
}

const field_kind volume_kind = {.size = sizeof(volume_field),
                                .create = volume_import,
                                .load = load_volume,
                                .save = save_volume,
                                .release = release_volume,
                                .classify = classify_volume,
                                .fill = fill_volume};
