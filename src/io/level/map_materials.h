/* The materials of a Quake map: one for each texture in use, and another where a liquid has it. */

#ifndef IO_LEVEL_MAP_MATERIALS_H
#define IO_LEVEL_MAP_MATERIALS_H

#include "io/level/quake_map.h"

typedef struct texture_use texture_use;

typedef struct map_materials {
    const quake_map *map;
    scree_scene *scene;
    const char *folder; /* may be NULL */
    texture_use *uses;  /* for each of the map's textures */
} map_materials;

scree_status map_materials_open(map_materials *materials, const quake_map *map, const char *folder,
                                scree_scene *scene);

/* Gives a brush and its faces their materials, which it adds to the scene, and fits their mappings. */
scree_status dress_brush(map_materials *materials, map_brush *brush);

/* Warns of the textures that had no image in the folder. */
void warn_of_missing_images(const map_materials *materials);

#endif
