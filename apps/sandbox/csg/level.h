/* The level that the scene edits, with its materials and what is known of the place. */

#ifndef SANDBOX_CSG_LEVEL_H
#define SANDBOX_CSG_LEVEL_H

#include "sandbox/common/cameras.h"

#define QUAKE_UNIT (1 / 32.0) /* metres */

typedef struct open_level {
    scree_context *context;
    scree_scene *file; /* NULL for the built-in level */
    scree_scene_data contents;
    scree_world *world;
    scree_mesh *fixtures; /* a map's doors, lifts and other entities, which are only drawn; may be NULL */

    /* The contents' materials. If there is no water among them, it is added as the last. */
    const scree_model_material **materials;
    scree_model_material *own_materials;
    material_set *looks;
    uint32_t water;

    bool is_palace, is_quake_map;
    double metre;        /* in the level's units */
    int32_t latest_time; /* of its brushes */
    scree_box bounds;    /* as it was opened */
} open_level;

/* A NULL path builds the palace. Close it after a failure too. */
scree_status level_open(open_level *level, const stage *shared, const char *path, scree_report *report,
                        scree_error *error);
void level_close(open_level *level);

scree_status level_write(const open_level *level, const char *path, scree_error *error);

/* At the player's start, or else where all of it is in view. */
flying_camera level_first_camera(const open_level *level);
view_light level_light(const open_level *level);

const char *level_material_name(const open_level *level, uint32_t material);

/* The next material to build with, after `material`. */
uint32_t level_next_material(const open_level *level, uint32_t material);

/* The first surface that is drawn, and unless `sees_liquids`, that of something solid. */
bool level_pick(const open_level *level, const scree_ray *ray, bool sees_liquids, scree_level_hit *hit);

/* The last value of an entity's key, or "". */
const char *entity_value(const scree_entity *entity, const char *key);

/* The first three numbers of that value, and zero where it has no sensible one. */
vec3 entity_numbers(const scree_entity *entity, const char *key);

/* Its origin, in the level's own axes and units. */
vec3 entity_place(const scree_entity *entity, double metre);

#endif
