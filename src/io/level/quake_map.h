/* A Quake map as its text has it, and the two steps from that text to a scene. */

#ifndef IO_LEVEL_QUAKE_MAP_H
#define IO_LEVEL_QUAKE_MAP_H

#include "io/level/contents.h"
#include "io/level/scene.h"

typedef struct map_texture {
    text_span name; /* as it is first spelt */
    uint64_t hash;  /* of the name, in any case */
    contents held;
    int64_t line;
} map_texture;

/* Its shape has Y up. Its styles have the numbers of textures for materials, and mappings that are not yet
   fitted to those. */
typedef struct map_brush {
    scree_brush_desc desc;
    int64_t line; /* not in the descriptor, where it would count towards the level's hash */
    scree_face_style *styles;
    contents held;
    bool is_brush_def;  /* its mappings are in repeats, not in pixels */
    bool has_bad_point; /* which no decimal can hold */
    bool has_bad_mapping;
} map_brush;

/* For the descriptors of a scene's entities. */
static inline int64_t line_of_brush(const scree_brush_desc *desc)
{
    return ((const map_brush *)desc)->line;
}

typedef struct map_pair {
    text_span key, value;
} map_pair;

typedef struct map_entity {
    LIST_OF(map_pair) pairs;
    LIST_OF(map_brush *) brushes;
    index_list patch_lines;
} map_entity;

/* All but the brushes is in the input's scratch memory. */
typedef struct quake_map {
    input *in;
    arena *brush_memory;
    LIST_OF(map_entity) entities;
    LIST_OF(map_texture) textures;
} quake_map;

/* Fills in a map from its input's text. */
scree_status parse_quake_map(quake_map *map);

/* Gives a scene its entities, their brushes and the materials. */
scree_status assemble_scene(const quake_map *map, const scree_scene_read_desc *desc, scree_scene *scene);

#endif
