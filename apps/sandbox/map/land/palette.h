/* The materials of a map: its own, and after them those of the built-in level that it lacks, to draw with. */

#ifndef SANDBOX_MAP_LAND_PALETTE_H
#define SANDBOX_MAP_LAND_PALETTE_H

#include "sandbox/scene.h"

/* The built-in level's materials. In an empty map's palette they have these numbers. */
enum {
    LAND_SOIL,
    LAND_GRASS,
    LAND_CLAY,
    LAND_ROCK,
    LAND_GOLD,
    LAND_CRYSTAL,
    LAND_BRICK,
    LAND_STONEWORK,
    LAND_WOOD,
    LAND_LEAVES,
    LAND_SAND,
    LAND_MATERIAL_COUNT,
};

/* The height of the view that the built-in level is made for. */
#define LAND_VIEW_HEIGHT 1440.0

typedef struct map_palette {
    material_desc looks[SCREE_MAX_MATERIALS];
    const char *names[SCREE_MAX_MATERIALS]; /* NULL for a file's own */
    uint32_t count;
    uint32_t brick; /* what drawing starts with; 0 if there was no room for it */
} map_palette;

/* Textures are sized to suit a view of this height. */
scree_status palette_of_map(const scree_world *map, double view_height, map_palette *palette,
                            scree_error *error);

/* Gives one of the map's materials the palette's colour, if it has none, so that exports show it. */
scree_status palette_color_material(const map_palette *palette, scree_world *map, uint32_t material,
                                    scree_error *error);

#endif
