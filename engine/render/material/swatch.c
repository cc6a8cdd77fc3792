/* Bakes a pattern's recipe into texels. */

#include "render/material/swatch.h"

#include "render/material/recipes.h"

#define STEEPEST_SLOPE 2.0f

enum {
    TEXEL_COUNT = SWATCH_SIZE * SWATCH_SIZE,
    ROWS_PER_JOB = 16
};

typedef struct swatch_kind {
    swatch_recipe *recipe;
    swatch_traits traits;
} swatch_kind;

static const swatch_kind kinds[PATTERN_COUNT] = {
    [PATTERN_STAINS] = {stains_recipe, {.accent_factor = {1, 1, 1}}},
    [PATTERN_ROCK] = {rock_recipe, {.accent_factor = {1.16f, 1.04f, 0.84f}, .broad_accent = 0.6f}},
    [PATTERN_ORE] = {ore_recipe,
                     {.accent_factor = {1.3f, 1.2f, 1},
                      .accent_color = {0.2f, 0.14f, 0.04f},
                      .accent_gloss = 0.5f,
                      .accent_metallic = 0.5f}},
    [PATTERN_SOIL] = {soil_recipe,
                      {.accent_factor = {0.8f, 0.8f, 0.8f}, .accent_color = {0.07f, 0.07f, 0.065f}}},
    [PATTERN_GRASS] = {grass_recipe, {.accent_factor = {1.7f, 1.15f, 0.85f}, .broad_accent = 0.65f}},
    [PATTERN_SAND] = {sand_recipe, {.accent_factor = {0.9f, 0.82f, 0.72f}, .broad_accent = 0.6f}},
    [PATTERN_SNOW] = {snow_recipe,
                      {.accent_factor = {0.84f, 0.91f, 1}, .accent_gloss = 0.2f, .broad_accent = 0.5f}},
    [PATTERN_BRICK] = {brick_recipe,
                       {.accent_factor = {0.15f, 0.15f, 0.15f},
                        .accent_color = {0.34f, 0.32f, 0.28f},
                        .accent_gloss = -1,
                        .is_regular = true}},
    [PATTERN_BLOCKS] = {blocks_recipe, {.accent_factor = {1.06f, 0.95f, 0.8f}, .is_regular = true}},
    [PATTERN_TILES] = {tiles_recipe,
                       {.accent_factor = {0.35f, 0.34f, 0.32f}, .accent_gloss = -1, .is_regular = true}},
    [PATTERN_CONCRETE] = {concrete_recipe, {.accent_factor = {0.93f, 0.89f, 0.82f}, .is_regular = true}},
    [PATTERN_MARBLE] = {marble_recipe, {.accent_factor = {0.27f, 0.28f, 0.32f}, .broad_accent = 0.2f}},
    [PATTERN_WOOD] = {wood_recipe,
                      {.accent_factor = {0.62f, 0.5f, 0.42f}, .accent_gloss = -0.1f, .is_regular = true}},
    [PATTERN_PANELS] = {panels_recipe,
                        {.accent_factor = {0.68f, 0.62f, 0.55f}, .accent_gloss = -0.3f, .is_regular = true}},
    [PATTERN_WATER] = {water_recipe, {.accent_factor = {1, 1, 1}}},
    [PATTERN_GRID] = {grid_recipe,
                      {.accent_factor = {0.45f, 0.45f, 0.45f},
                       .accent_color = {0.04f, 0.04f, 0.04f},
                       .is_regular = true}},
    [PATTERN_PLATING] = {plating_recipe,
                         {.accent_factor = {0.66f, 0.62f, 0.58f},
                          .accent_gloss = -0.25f,
                          .is_regular = true}},
};

const swatch_traits *swatch_get_traits(surface_pattern pattern)
{
    return &kinds[pattern].traits;
}

typedef struct swatch_baking {
    swatch_recipe *recipe;
    swatch_point *points;
} swatch_baking;

static void sample_rows(void *user, uint32_t first, uint32_t end, arena *scratch)
{
    const swatch_baking *baking = user;
    (void)scratch;

    for (uint32_t y = first; y < end; y++) {
        for (uint32_t x = 0; x < SWATCH_SIZE; x++) {
            tile_point at = {((float)x + 0.5f) / SWATCH_SIZE, ((float)y + 0.5f) / SWATCH_SIZE};
            baking->points[y * SWATCH_SIZE + x] = baking->recipe(at);
        }
    }
}

static uint8_t byte_of_share(float share)
{
    share = share < 0 ? 0 : share;
    share = share > 1 ? 1 : share;
    return (uint8_t)(255 * share + 0.5f);
}

static float height_at(const swatch_point *points, uint32_t x, uint32_t y)
{
    return points[y % SWATCH_SIZE * SWATCH_SIZE + x % SWATCH_SIZE].height;
}

/* From the rise over two texels. Level is exactly 128. */
static uint8_t byte_of_rise(float rise)
{
    return byte_of_share(128.0f / 255 + rise * (SWATCH_SIZE / 2.0f) / (2 * STEEPEST_SLOPE));
}

static void pack_texels(const swatch_point *points, uint8_t *texels)
{
    double total = 0;

    for (uint32_t i = 0; i < TEXEL_COUNT; i++)
        total += points[i].shade;

    float exposure = (float)(0.5 * TEXEL_COUNT / total);

    for (uint32_t i = 0; i < TEXEL_COUNT; i++, texels += 4) {
        uint32_t x = i % SWATCH_SIZE, y = i / SWATCH_SIZE;

        texels[0] = byte_of_share(exposure * points[i].shade);
        texels[1] = byte_of_share(points[i].accent);
        texels[2] = byte_of_rise(height_at(points, x + 1, y) - height_at(points, x - 1, y));
        texels[3] = byte_of_rise(height_at(points, x, y + 1) - height_at(points, x, y - 1));
    }
}

uint8_t *swatch_bake(scree_context *context, surface_pattern pattern)
{
    arena scratch = {.memory = context->memory};
    swatch_baking baking = {kinds[pattern].recipe,
                            heap_allocate(context->memory, TEXEL_COUNT, sizeof(swatch_point))};
    uint8_t *texels = baking.points ? heap_allocate(context->memory, SWATCH_BYTES, 1) : NULL;

    if (texels) {
        pool_run_ranges(context->workers, sample_rows, &baking, SWATCH_SIZE, ROWS_PER_JOB, &scratch);
        pack_texels(baking.points, texels);
    }

    heap_free(baking.points);
    arena_destroy(&scratch);
    return texels;
}
