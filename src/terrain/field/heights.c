/* A field that is solid under a height map.

   A sample is its height above its column, over the slope there. Air takes the slope up to the level's
   neighbouring samples, and solid the slope down, so neither end of an edge through a cliff saturates. Within
   a step of the height both take the steeper, so that the surface meets the column exactly. */

#include "terrain/field/kind.h"
#include "terrain/field/noise/arithmetic.h"
#include "terrain/field/noise/interval.h"

#define HIGHEST 0x1p20F
#define FAINTEST_HEIGHT 0x1p-20F /* lower ones are zero, which keeps denormals away */

enum {
    WIDTHS_TO_BASE = 8, /* the base is no thicker than this part of the map's width */
    TILE_BITS = 3,
    MAX_TIERS = 13, /* from tiles of 2^TILE_BITS to one of SCREE_MAX_FIELD_SIDE */
};

typedef struct height_range {
    float low, high;
} height_range;

typedef struct heights_field {
    field base;
    uint32_t width, depth;
    float *heights;
    uint8_t *materials; /* or NULL */

    /* The heights in square tiles, whose side doubles from one tier to the next. The last has one. */
    height_range *tiers[MAX_TIERS];
    uint32_t tier_count;
} heights_field;

static uint32_t tiles_along(uint32_t size, uint32_t tier)
{
    return ((size - 1) >> (TILE_BITS + tier)) + 1;
}

static height_range *tile_at(const heights_field *source, uint32_t tier, uint32_t x, uint32_t z)
{
    return &source->tiers[tier][(x >> (TILE_BITS + tier)) +
                                (z >> (TILE_BITS + tier)) * tiles_along(source->width, tier)];
}

static void widen_range(height_range *range, height_range other)
{
    range->low = other.low < range->low ? other.low : range->low;
    range->high = other.high > range->high ? other.high : range->high;
}

static scree_status add_tier(heights_field *source)
{
    uint32_t tier = source->tier_count;
    uint32_t count = tiles_along(source->width, tier) * tiles_along(source->depth, tier);
    uint32_t step = tier == 0 ? 1 : 1U << (TILE_BITS + tier - 1);

    TRY_MEMORY(source->tiers[tier] = heap_allocate(source->base.memory, count, sizeof(height_range)));
    source->tier_count++;
    source->base.bytes += count * sizeof(height_range);

    for (uint32_t i = 0; i < count; i++)
        source->tiers[tier][i] = (height_range){HIGHEST, -HIGHEST};

    for (uint32_t z = 0; z < source->depth; z += step) {
        for (uint32_t x = 0; x < source->width; x += step) {
            float height = source->heights[x + (size_t)z * source->width];

            widen_range(tile_at(source, tier, x, z),
                        tier == 0 ? (height_range){height, height} : *tile_at(source, tier - 1, x, z));
        }
    }

    return SCREE_OK;
}

static scree_status set_size(heights_field *source, uint32_t width, uint32_t depth, uint64_t *count,
                             scree_error *error)
{
    TRY(field_check_size((const uint32_t[]){width, 1, depth}, count, error));

    if (width < 3 || depth < 3)
        return FAIL(error, SCREE_OUT_OF_RANGE, "a height map of %u by %u is too small: it needs 3 by 3",
                    (unsigned)width, (unsigned)depth);

    source->width = width;
    source->depth = depth;
    return SCREE_OK;
}

static scree_status allocate_heights(heights_field *source, uint64_t count, bool has_materials)
{
    TRY_MEMORY(source->heights = heap_allocate(source->base.memory, count, sizeof(float)));

    if (has_materials)
        TRY_MEMORY(source->materials = heap_allocate(source->base.memory, count, 1));

    source->base.bytes = count * (sizeof(float) + has_materials);
    return SCREE_OK;
}

/* Every column has a solid sample just above the floor. That layer lies at a multiple of a large power of
   two, so that coarse levels sample it too, and low ground does not vanish in the distance. */
static int32_t floor_under(const heights_field *source, float lowest)
{
    uint32_t width = source->width > source->depth ? source->width : source->depth;
    uint32_t bits = highest_bit(width / WIDTHS_TO_BASE | 1);

    return (int32_t)(floor_shift((int32_t)floorf(lowest) - 1, bits) * (1 << bits)) - 1;
}

/* Checks the heights, and works out what follows from them. */
static scree_status survey_heights(heights_field *source, uint64_t count, scree_error *error)
{
    field *base = &source->base;

    for (uint64_t i = 0; i < count; i++) {
        float height = source->heights[i];

        if (!(fabsf(height) <= HIGHEST))
            return FAIL_AT(error, isfinite(height) ? SCREE_OUT_OF_RANGE : SCREE_INVALID_ARGUMENT, (int64_t)i,
                           "the height at (%u, %u) is %g, and must lie within %.0f of zero",
                           (unsigned)(i % source->width), (unsigned)(i / source->width), height, HIGHEST);

        source->heights[i] = fabsf(height) < FAINTEST_HEIGHT ? 0 : height;

        if (source->materials && source->materials[i] >= base->material_count)
            base->material_count = source->materials[i] + 1U;
    }

    do
        TRY(add_tier(source));
    while (tiles_along(source->width, source->tier_count - 1) *
               tiles_along(source->depth, source->tier_count - 1) >
           1);

    height_range all = source->tiers[source->tier_count - 1][0];

    base->is_bounded = true;
    base->bounds =
        (cell_box){{0, floor_under(source, all.low), 0},
                   {(int32_t)source->width - 1, (int32_t)floorf(all.high) + 1, (int32_t)source->depth - 1}};
    return SCREE_OK;
}

static scree_status create_heights(field *made, const scree_terrain_desc *desc, arena *scratch,
                                   scree_error *error)
{
    heights_field *source = (heights_field *)made;
    uint64_t count = 0;

    (void)scratch;

    if (!desc->samples)
        return FAIL(error, SCREE_INVALID_ARGUMENT,
                    "the terrain's field is a height map, and `samples` is NULL");

    TRY(set_size(source, desc->size[0], desc->size[2], &count, error));
    TRY(allocate_heights(source, count, desc->materials != NULL));
    memcpy(source->heights, desc->samples, (size_t)count * sizeof(float));

    if (desc->materials)
        memcpy(source->materials, desc->materials, (size_t)count);

    return survey_heights(source, count, error);
}

static void save_heights(const field *base, save_writer *writer)
{
    const heights_field *source = (const heights_field *)base;
    uint64_t count = (uint64_t)source->width * source->depth;

    save_word(writer, source->width);
    save_word(writer, source->depth);
    save_word(writer, source->materials != NULL);

    for (uint64_t i = 0; i < count; i++)
        save_float(writer, source->heights[i]);

    if (source->materials)
        field_save_bytes(writer, source->materials, count);
}

static scree_status load_heights(field *made, save_reader *reader, const scree_terrain_desc *desc,
                                 scree_error *error)
{
    heights_field *source = (heights_field *)made;
    uint32_t width = load_word(reader);
    uint32_t depth = load_word(reader);
    uint32_t has_materials = load_word(reader);
    uint64_t count = 0;

    (void)desc;
    (void)error;

    EXPECT(set_size(source, width, depth, &count, NULL) == SCREE_OK);
    EXPECT(has_materials <= 1 && count <= reader->words_left);
    TRY(allocate_heights(source, count, has_materials));

    for (uint64_t i = 0; i < count; i++)
        source->heights[i] = load_float(reader);

    if (has_materials)
        field_load_bytes(reader, source->materials, count);

    scree_status status = survey_heights(source, count, NULL);
    return status == SCREE_OK || status == SCREE_OUT_OF_MEMORY ? status : SCREE_BAD_DATA;
}

static void release_heights(field *base)
{
    heights_field *source = (heights_field *)base;

    for (uint32_t tier = 0; tier < source->tier_count; tier++)
        heap_free(source->tiers[tier]);

    heap_free(source->heights);
    heap_free(source->materials);
}

static uint32_t nearest_index(int64_t at, uint32_t size)
{
    return at < 0 ? 0 : at >= size ? size - 1 : (uint32_t)at;
}

/* How far a column lies beyond the walls. It is air from 0 on. */
static int64_t beyond_walls(const heights_field *source, int64_t x, int64_t z)
{
    int64_t beyond_x = -x > x - (source->width - 1) ? -x : x - (source->width - 1);
    int64_t beyond_z = -z > z - (source->depth - 1) ? -z : z - (source->depth - 1);

    return beyond_x > beyond_z ? beyond_x : beyond_z;
}

static contents classify_heights(const field *base, const cell_box *box)
{
    const heights_field *source = (const heights_field *)base;
    uint32_t first_x = nearest_index(box->min[0], source->width),
             last_x = nearest_index(box->max[0], source->width);
    uint32_t first_z = nearest_index(box->min[2], source->depth),
             last_z = nearest_index(box->max[2], source->depth);
    height_range range = {HIGHEST, -HIGHEST};
    uint32_t bits = TILE_BITS;

    if (last_x == 0 || last_z == 0 || first_x == source->width - 1 || first_z == source->depth - 1)
        return ALL_AIR;

    /* Up to nine tiles a side. */
    while (((last_x - first_x) | (last_z - first_z)) >> bits >= 8)
        bits++;

    for (uint32_t z = first_z >> bits; z <= last_z >> bits; z++)
        for (uint32_t x = first_x >> bits; x <= last_x >> bits; x++)
            widen_range(&range, *tile_at(source, bits - TILE_BITS, x << bits, z << bits));

    if (box->min[1] >= (double)range.high)
        return ALL_AIR;

    bool is_within = beyond_walls(source, box->min[0], box->min[2]) < 0 &&
                     beyond_walls(source, box->max[0], box->max[2]) < 0;

    return is_within && box->max[1] < (double)range.low ? ALL_SOLID : MAYBE_BOTH;
}

static size_t nearest_column(const heights_field *source, int64_t x, int64_t z)
{
    return nearest_index(x, source->width) + (size_t)nearest_index(z, source->depth) * source->width;
}

/* The steepest slopes from a column, along X and Z. */
typedef struct column_slopes {
    float up[2], down[2];
} column_slopes;

static column_slopes slopes_at(const heights_field *source, int64_t x, int64_t z, int64_t step)
{
    float height = source->heights[nearest_column(source, x, z)], per_step = 1 / (float)step;
    column_slopes slopes;

    for (int axis = 0; axis < 2; axis++) {
        int64_t x_step = axis == 0 ? step : 0, z_step = step - x_step;
        float before = source->heights[nearest_column(source, x - x_step, z - z_step)] - height;
        float after = source->heights[nearest_column(source, x + x_step, z + z_step)] - height;

        slopes.up[axis] = floats_max(floats_max(before, after), 0) * per_step;
        slopes.down[axis] = floats_max(-floats_min(before, after), 0) * per_step;
    }

    return slopes;
}

static float distance_per_height(float x_slope, float z_slope)
{
    return floats_inverse_root(1 + x_slope * x_slope + z_slope * z_slope);
}

typedef struct height_column {
    float height;
    float near_scale, air_scale, solid_scale; /* within a step of the height, and further above and below */
    float least;                              /* of its samples */
    uint8_t material;
} height_column;

static height_column column_at(const heights_field *source, int64_t x, int64_t z, uint32_t level)
{
    int64_t beyond = beyond_walls(source, x, z);
    size_t index = nearest_column(source, x, z);
    float scale = samples_per_cell(level);
    column_slopes slopes = slopes_at(source, x, z, (int64_t)1 << level);

    return (height_column){.height = source->heights[index],
                           .near_scale =
                               scale * distance_per_height(floats_max(slopes.up[0], slopes.down[0]),
                                                           floats_max(slopes.up[1], slopes.down[1])),
                           .air_scale = scale * distance_per_height(slopes.up[0], slopes.up[1]),
                           .solid_scale = scale * distance_per_height(slopes.down[0], slopes.down[1]),
                           .least = beyond < 0 ? DEEP_SOLID : floats_min((float)beyond * scale, OPEN_AIR),
                           .material = source->materials ? source->materials[index] : 0};
}

static int16_t column_value(const height_column *column, float y, float step)
{
    float rise = y - column->height;
    float close = floats_clamp(rise, -step, step);
    float value =
        close * column->near_scale + (rise - close) * (rise < 0 ? column->solid_scale : column->air_scale);

    return (int16_t)ints_floor(floats_clamp(value, column->least, OPEN_AIR));
}

static scree_status fill_heights(const field *base, sample_block *block, arena *scratch)
{
    const heights_field *source = (const heights_field *)base;
    height_column *columns = ARENA_ARRAY(scratch, height_column, block->size[0]);
    float step = (float)(1U << block->level);

    TRY_MEMORY(columns);

    for (uint32_t z = 0; z < block->size[2]; z++) {
        for (uint32_t x = 0; x < block->size[0]; x++)
            columns[x] = column_at(source, sample_coordinate(block, 0, x), sample_coordinate(block, 2, z),
                                   block->level);

        for (uint32_t y = 0; y < block->size[1]; y++) {
            size_t row = sample_index(block, 0, y, z);
            float height = (float)sample_coordinate(block, 1, y);

            for (uint32_t x = 0; x < block->size[0]; x++)
                block->values[row + x] = column_value(&columns[x], height, step);

            for (uint32_t x = 0; source->materials && x < block->size[0]; x++)
                block->materials[row + x] = columns[x].material;
        }
    }

    if (source->materials)
        field_survey_materials(block);

    return SCREE_OK;
}

const field_kind heights_kind = {.size = sizeof(heights_field),
                                 .create = create_heights,
                                 .load = load_heights,
                                 .save = save_heights,
                                 .release = release_heights,
                                 .classify = classify_heights,
                                 .fill = fill_heights};
