/* Fields to test, and reading them. */

#include "support/terrain/fields.h"

#include "core/simd.h"

#include <math.h>

test_field open_field(const scree_terrain_desc *desc, int32_t simd)
{
    test_field opened = {.scratch.memory = heap_open(&(scree_context_desc){0})};
    scree_error error = {0};

    assert_that(opened.scratch.memory);

    if (field_open(opened.scratch.memory, simd == SCREE_SIMD_AUTO ? simd_best() : simd, desc, &opened.scratch,
                   &opened.source, &error) != SCREE_OK)
        fail_with("no field: %s", error.message);

    return opened;
}

void close_field(test_field *opened)
{
    field_close(opened->source);
    arena_destroy(&opened->scratch);
    heap_close(opened->scratch.memory);
}

sample_block filled_block(test_field *opened, const int32_t origin[3], const uint32_t size[3], uint32_t level)
{
    sample_block block;

    assert_that(block_create(&block, origin, size, level, &opened->scratch) == SCREE_OK);
    assert_ok(field_fill(opened->source, &block, &opened->scratch));
    return block;
}

double distance_at(test_field *opened, int32_t x, int32_t y, int32_t z)
{
    arena_mark mark = arena_save(&opened->scratch);
    int16_t value =
        filled_block(opened, (const int32_t[]){x, y, z}, (const uint32_t[]){1, 1, 1}, 0).values[0];

    arena_rewind(&opened->scratch, mark);
    return (value + 0.5) / SAMPLE_UNIT;
}

uint64_t hash_block(const sample_block *block)
{
    uint64_t hash = 1;

    for (uint32_t z = 0; z < block->size[2]; z++) {
        for (uint32_t y = 0; y < block->size[1]; y++) {
            for (uint32_t x = 0; x < block->size[0]; x++) {
                size_t index = sample_index(block, x, y, z);

                hash = scramble(hash + (uint16_t)block->values[index] +
                                ((uint64_t)material_at(block, index) << 16));
            }
        }
    }

    return hash;
}

enum {
    MAP_WIDTH = 70,
    MAP_DEPTH = 45,
    VOLUME_SIDE = 37,
    VOLUME_COUNT = VOLUME_SIDE * VOLUME_SIDE * VOLUME_SIDE,
};

static float map_heights[MAP_WIDTH * MAP_DEPTH], volume_samples[VOLUME_COUNT];
static uint8_t map_materials[MAP_WIDTH * MAP_DEPTH], volume_materials[VOLUME_COUNT];

/* A rough slope with a cliff, and a ball of two materials that the volume's side cuts. */
static void draw_samples(void)
{
    for (int32_t i = 0; i < MAP_WIDTH * MAP_DEPTH; i++) {
        int32_t x = i % MAP_WIDTH, z = i / MAP_WIDTH;

        map_heights[i] = (float)(x - z) / 4 + (x > 50 ? 40.0F : 0) + (float)(scramble((uint64_t)i) % 16) / 8;
        map_materials[i] = x > 30 ? 9 : 2;
    }

    for (int32_t i = 0; i < VOLUME_COUNT; i++) {
        int32_t x = i % VOLUME_SIDE - 12, y = i / VOLUME_SIDE % VOLUME_SIDE - 18,
                z = i / (VOLUME_SIDE * VOLUME_SIDE) - 18;

        volume_samples[i] = (float)(1000 - x * x - y * y - z * z);
        volume_materials[i] = y > 2 ? 7 : 3;
    }
}

static void fill_with_ball(void *user, const scree_sample_block *block)
{
    (void)user;

    for (uint32_t i = 0; i < block->size[0] * block->size[1] * block->size[2]; i++) {
        double squared = 0;

        for (uint32_t axis = 0, rest = i; axis < 3; rest /= block->size[axis++]) {
            double at = block->origin[axis] + (double)(rest % block->size[axis] * block->step);

            squared += at * at;
        }

        block->distances[i] = (float)(sqrt(squared) - 50);
        block->materials[i] = squared < 40 * 40;
    }
}

static const scree_noise_desc caves = {.ground = 160, .relief = 64, .depth_limit = 0.25};
static const scree_noise_desc ridged = {
    .kind = SCREE_NOISE_RIDGED, .wavelength = 77.7, .gain = 0.6, .relief = 20};
static const scree_noise_desc warped = {
    .octaves = 3, .wavelength = 150, .warp = 45, .ground = -0.3, .relief = 50};
static const scree_noise_desc globe = {.ground = 100000.25, .relief = 30, .is_round = true};
static const scree_noise_desc deep = {.octaves = 16, .wavelength = 20000, .relief = 3000};

static const field_example examples[] = {
    {"hills", {.field = SCREE_FIELD_HILLS}, {0, 0, 0}, 150},
    {"far hills", {.field = SCREE_FIELD_HILLS, .seed = 7}, {1000000000, 0, -1000000000}, 150},
    {"plain", {.field = SCREE_FIELD_PLAIN, .seed = 1}, {0, 0, 0}, 1000},
    {"asteroid", {.field = SCREE_FIELD_ASTEROID, .seed = 2}, {0, 0, 0}, 36},
    {"large asteroid", {.field = SCREE_FIELD_ASTEROID, .seed = 3, .radius = 300}, {0, 0, 0}, 400},
    {"planet", {.field = SCREE_FIELD_PLANET, .seed = 4}, {600, 800, 0}, 120},
    {"small planet", {.field = SCREE_FIELD_PLANET, .seed = 5, .radius = 30}, {0, 0, 0}, 40},
    {"giant planet", {.field = SCREE_FIELD_PLANET, .radius = 5e8}, {0, -300000000, 400000000}, 200},
    {"caves", {.field = SCREE_FIELD_NOISE, .noise = &caves}, {0, 160, 0}, 100},
    {"ridged", {.field = SCREE_FIELD_NOISE, .noise = &ridged, .seed = 6}, {0, 0, 0}, 60},
    {"warped", {.field = SCREE_FIELD_NOISE, .noise = &warped}, {-900000000, 0, 0}, 80},
    {"round", {.field = SCREE_FIELD_NOISE, .noise = &globe}, {60000, 0, -80000}, 60},
    {"sixteen octaves", {.field = SCREE_FIELD_NOISE, .noise = &deep}, {0, 0, 0}, 4000},
    {"heights",
     {.field = SCREE_FIELD_HEIGHTS,
      .samples = map_heights,
      .materials = map_materials,
      .size = {MAP_WIDTH, 0, MAP_DEPTH}},
     {35, 10, 22},
     40},
    {"volume",
     {.field = SCREE_FIELD_VOLUME,
      .samples = volume_samples,
      .materials = volume_materials,
      .size = {VOLUME_SIDE, VOLUME_SIDE, VOLUME_SIDE},
      .iso = 744},
     {14, 18, 18},
     24},
    {"function", {.field = SCREE_FIELD_FUNCTION, .function = fill_with_ball, .max_slope = 1}, {0, 0, 0}, 60},
};

const field_example *field_examples(size_t *count)
{
    draw_samples();
    *count = COUNT_OF(examples);
    return examples;
}

void random_origin(const field_example *example, const uint32_t size[3], uint32_t level,
                   random_stream *random, int32_t origin[3])
{
    for (int axis = 0; axis < 3; axis++) {
        int64_t middle =
            (int64_t)example->center[axis] + random_below(random, 2 * example->spread) - example->spread;

        origin[axis] = (int32_t)((floor_shift(middle, level) - size[axis] / 2) * (1 << level));
    }
}
