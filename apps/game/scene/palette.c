/* The game's materials: the renderer's own patterns, and two small images for windows and solar cells. */

#include "game/scene/palette.h"

#include "core/error.h"
#include "core/random.h"
#include "rules/craft/station.h"
#include "rules/terms/materials.h"

enum {
    MAP_SIZE = 64,
    CELL_SIZE = 8, /* texels across a window with its wall, or a solar cell */
    CELLS_ACROSS = MAP_SIZE / CELL_SIZE,
};

typedef struct small_image {
    uint8_t texels[MAP_SIZE][MAP_SIZE][4];
} small_image;

typedef struct livery {
    uint32_t hull, paint;
    float gloss;
    float trim_glow; /* more for a hue that the eye finds dim */
} livery;

static const livery liveries[FACTION_COUNT] = {
    [FACTION_VEIL] = {0xB8C2C8FF, 0x0E566CFF, 0.6F, 3},
    [FACTION_BASTION] = {0xB0B6C2FF, 0x18368CFF, 0.56F, 6},
    [FACTION_REAVER] = {0x6E6868FF, 0x84120EFF, 0.5F, 5},
    [FACTION_DELVER] = {0x8A8378FF, 0xD08614FF, 0.42F, 3.5F},
};

static const livery station_livery = {0xB4B8C0FF, 0x285C9EFF, 0.45F, 3.5F};

/* Images */

/* Fills a cell with one colour, and a rectangle in its middle with another. */
static void draw_cell(small_image *image, int cell, int width, int height, uint32_t around, uint32_t within)
{
    int left = (CELL_SIZE - width) / 2, top = (CELL_SIZE - height) / 2;

    for (int y = 0; y < CELL_SIZE; y++) {
        for (int x = 0; x < CELL_SIZE; x++) {
            bool is_within = x >= left && x < left + width && y >= top && y < top + height;
            uint32_t color = is_within ? within : around;
            uint8_t *texel =
                image->texels[cell / CELLS_ACROSS * CELL_SIZE + y][cell % CELLS_ACROSS * CELL_SIZE + x];

            for (int channel = 0; channel < 4; channel++)
                texel[channel] = (uint8_t)(color >> (24 - 8 * channel));
        }
    }
}

static void draw_windows(small_image *image)
{
    static const uint32_t rooms[] = {0xFFD9A0FF, 0xFFD9A0FF, 0xFFC880FF, 0xFFF0D8FF,
                                     0xB8E0FFFF, 0xB08850FF, 0x201C18FF, 0x201C18FF};
    random_stream random = {1};

    for (int cell = 0; cell < CELLS_ACROSS * CELLS_ACROSS; cell++)
        draw_cell(image, cell, 6, 3, 0x000000FF, rooms[random_below(&random, COUNT_OF(rooms))]);
}

static void draw_solar_cells(small_image *image)
{
    static const uint32_t blues[] = {0x1E3C8CFF, 0x224498FF, 0x1C3880FF, 0x284CA4FF};
    random_stream random = {2};

    for (int cell = 0; cell < CELLS_ACROSS * CELLS_ACROSS; cell++)
        draw_cell(image, cell, 7, 7, 0x8898B8FF, blues[random_below(&random, COUNT_OF(blues))]);
}

/* Materials */

static material_desc plating(uint32_t color, float gloss, float metallic, float repeats)
{
    return (material_desc){
        .color = color, .gloss = gloss, .metallic = metallic, .pattern = PATTERN_PLATING, .repeats = repeats};
}

static material_desc ground(uint32_t color, surface_pattern pattern, float repeats)
{
    return (material_desc){
        .color = color, .gloss = 0.1F, .pattern = pattern, .repeats = repeats, .is_triplanar = true};
}

/* A bright light washes out towards white, so trim starts from a deeper colour than it is to show. */
static uint32_t deepened(uint32_t color)
{
    uint32_t deep = 0;

    for (int shift = 0; shift < 32; shift += 8) {
        uint32_t channel = color >> shift & 255;
        deep |= (channel * (channel + 128) / 383) << shift;
    }

    return deep;
}

/* What ships and the station share. `repeats` sets the size of the plates. */
static void describe_craft(material_desc *looks, const livery *coat, uint32_t light, float repeats)
{
    looks[MATERIAL_HULL] = plating(coat->hull, coat->gloss, 0.2F, repeats);
    looks[MATERIAL_PAINT] = plating(coat->paint, coat->gloss, 0.1F, repeats);
    looks[MATERIAL_FRAME] = plating(0x383B44FF, 0.5F, 0.45F, 2 * repeats);
    looks[MATERIAL_GLASS] =
        (material_desc){.color = 0x142434FF, .gloss = 0.85F, .metallic = 0.3F, .glow = 0.5F};
    looks[MATERIAL_TRIM] = (material_desc){.color = deepened(light), .glow = coat->trim_glow};
    looks[MATERIAL_ENGINE] = (material_desc){.color = light, .glow = 3 * coat->trim_glow};
    looks[MATERIAL_SCORCH] = plating(0x463A36FF, 0.3F, 0.5F, 4 * repeats);
}

static scree_status make_ship_sets(palette *sets, renderer *painter, faction which, scree_error *error)
{
    material_desc looks[MATERIAL_COUNT] = {0};

    describe_craft(looks, &liveries[which], faction_traits_of(which)->color, 0.1875F);
    TRY_MEMORY(sets->ships[which] = material_set_create(painter, looks, MATERIAL_COUNT, error));

    looks[MATERIAL_TRIM].glow = 0;
    looks[MATERIAL_GLASS].glow = 0;
    looks[MATERIAL_ENGINE] = looks[MATERIAL_SCORCH];
    TRY_MEMORY(sets->wrecks[which] = material_set_create(painter, looks, MATERIAL_COUNT, error));
    return SCREE_OK;
}

static scree_status make_rock_set(palette *sets, renderer *painter, scree_error *error)
{
    material_desc looks[] = {
        [MATERIAL_ROCK] = ground(0x857A72FF, PATTERN_ROCK, 0.0625F),
        [MATERIAL_DUST] = ground(0x9C8874FF, PATTERN_SOIL, 0.125F),
        [MATERIAL_ORE] = ground(0xD89A3CFF, PATTERN_ORE, 0.125F),
    };

    looks[MATERIAL_ORE].gloss = 0.55F;
    looks[MATERIAL_ORE].metallic = 0.4F;
    looks[MATERIAL_ORE].glow = 0.12F;

    TRY_MEMORY(sets->rocks = material_set_create(painter, looks, COUNT_OF(looks), error));
    return SCREE_OK;
}

static scree_status make_station_set(palette *sets, renderer *painter, scree_error *error)
{
    material_desc looks[MATERIAL_COUNT] = {0};
    small_image windows, cells;

    describe_craft(looks, &station_livery, side_color(SIDE_CONCORD), 0.046875F);
    looks[MATERIAL_ARMOR] = looks[MATERIAL_FRAME];

    draw_windows(&windows);
    draw_solar_cells(&cells);

    const material_map window_map = {
        .pixels = &windows.texels[0][0][0], .width = MAP_SIZE, .height = MAP_SIZE};
    const material_map cell_map = {.pixels = &cells.texels[0][0][0], .width = MAP_SIZE, .height = MAP_SIZE};

    looks[MATERIAL_WINDOW] = (material_desc){.color = 0x303844FF,
                                             .gloss = 0.75F,
                                             .glow = 2.5F,
                                             .glow_map = &window_map,
                                             .repeats = 1.0F / (CELLS_ACROSS * STOREY_HEIGHT)};
    looks[MATERIAL_SOLAR] =
        (material_desc){.gloss = 0.72F, .metallic = 0.35F, .color_map = &cell_map, .repeats = 0.0625F};

    TRY_MEMORY(sets->station = material_set_create(painter, looks, MATERIAL_COUNT, error));
    return SCREE_OK;
}

scree_status palette_create(palette *sets, renderer *painter, scree_error *error)
{
    *sets = (palette){0};

    scree_status status = make_rock_set(sets, painter, error);

    if (status == SCREE_OK)
        status = make_station_set(sets, painter, error);

    for (faction which = 0; status == SCREE_OK && which < FACTION_COUNT; which++)
        status = make_ship_sets(sets, painter, which, error);

    if (status != SCREE_OK)
        palette_destroy(sets);

    return status;
}

void palette_destroy(palette *sets)
{
    for (faction which = 0; which < FACTION_COUNT; which++) {
        material_set_destroy(sets->ships[which]);
        material_set_destroy(sets->wrecks[which]);
    }

    material_set_destroy(sets->rocks);
    material_set_destroy(sets->station);
    *sets = (palette){0};
}
