/* The inside of a scene, and the ways to fill one. */

#ifndef IO_LEVEL_SCENE_H
#define IO_LEVEL_SCENE_H

#include "io/input.h"
#include "io/material.h"

enum {
    MOST_ENTITIES = 1 << 16
};

struct scree_scene {
    scree_context *context; /* retained */
    arena memory;
    arena brush_memory; /* the entities' descriptors, until it is built */
    LIST_OF(scree_entity *) entities;
    material_list materials;
    bool solid_void, is_built;
};

/* Adds a zeroed entity. */
scree_status scene_add_entity(scree_scene *scene, scree_entity **entity);

/* Adds to the report. A failure leaves the scene as it was. */
scree_status scene_build(scree_scene *scene, scree_report *report, scree_error *error);

/* Each of the first few brushes gets an entry of its own, with its line. `report` may be NULL. */
void warn_of_skipped_brush(scree_report *report, int64_t line, const char *cause);

/* Fills a scene from a save of a scene, or of a level. */
scree_status load_scene(input *in, bool world_only, scree_scene *scene);

#endif
