/* A map keeps only a colour for each material. The built-in ones are known by theirs, so a save that is
   opened again has its textures back. */

#include "sandbox/map/land/palette.h"

#include "core/error.h"

typedef struct land_material {
    const char *name;
    uint32_t color;
    surface_pattern pattern;
    double tile_size; /* in the built-in level's units */
} land_material;

static const land_material LAND_MATERIALS[LAND_MATERIAL_COUNT] = {
    [LAND_SOIL] = {"soil", 0xA26B3DFF, PATTERN_SOIL, 256},
    [LAND_GRASS] = {"grass", 0x7CC63FFF, PATTERN_GRASS, 128},
    [LAND_CLAY] = {"clay", 0x80492FFF, PATTERN_SOIL, 256},
    [LAND_ROCK] = {"rock", 0x7C8092FF, PATTERN_ROCK, 256},
    [LAND_GOLD] = {"gold", 0xFFC93AFF, PATTERN_SAND, 128},
    [LAND_CRYSTAL] = {"crystal", 0x6FE3F2FF, PATTERN_MARBLE, 128},
    [LAND_BRICK] = {"brick", 0xC25F41FF, PATTERN_BRICK, 128},
    [LAND_STONEWORK] = {"stonework", 0xD3C5A6FF, PATTERN_BLOCKS, 128},
    [LAND_WOOD] = {"wood", 0x8A5A34FF, PATTERN_WOOD, 128},
    [LAND_LEAVES] = {"leaves", 0x3F9C47FF, PATTERN_GRASS, 256},
    [LAND_SAND] = {"sand", 0xEBCF8DFF, PATTERN_SAND, 128},
};

/* The built-in material of this colour, or LAND_MATERIAL_COUNT. Those without a colour take them in turn. */
static uint32_t land_material_for(uint32_t color, uint32_t number)
{
    uint32_t found = color == 0 ? number % LAND_MATERIAL_COUNT : 0;

    while (color != 0 && found < LAND_MATERIAL_COUNT && LAND_MATERIALS[found].color != color)
        found++;

    return found;
}

static void add_land_material(map_palette *palette, const land_material *land, double scale)
{
    if (land == &LAND_MATERIALS[LAND_BRICK])
        palette->brick = palette->count;

    palette->names[palette->count] = land->name;
    palette->looks[palette->count++] = (material_desc){
        .color = land->color, .pattern = land->pattern, .repeats = (float)(1 / (scale * land->tile_size))};
}

scree_status palette_of_map(const scree_world *map, double view_height, map_palette *palette,
                            scree_error *error)
{
    bool is_listed[LAND_MATERIAL_COUNT] = {false};
    double scale = view_height / LAND_VIEW_HEIGHT;
    scree_world_info info;

    TRY(scree_world_get_info(map, &info, error));
    *palette = (map_palette){0};

    for (uint32_t i = 0; i < info.material_count; i++) {
        scree_material own;

        TRY(scree_world_get_material(map, i, &own, error));

        uint32_t land = land_material_for(own.color, i);

        if (land == LAND_MATERIAL_COUNT) {
            palette->looks[palette->count++].color = own.color | 0xFF;
        } else {
            add_land_material(palette, &LAND_MATERIALS[land], scale);
            is_listed[land] = true;
        }
    }

    for (uint32_t i = 0; i < LAND_MATERIAL_COUNT && palette->count < SCREE_MAX_MATERIALS; i++)
        if (!is_listed[i])
            add_land_material(palette, &LAND_MATERIALS[i], scale);

    return SCREE_OK;
}

scree_status palette_color_material(const map_palette *palette, scree_world *map, uint32_t material,
                                    scree_error *error)
{
    scree_material settings;

    TRY(scree_world_get_material(map, material, &settings, error));

    if (settings.color != 0)
        return SCREE_OK;

    settings.color = palette->looks[material].color;
    return scree_world_set_material(map, material, &settings, error);
}
