/* A level that is changed at random, beside a plain list of its brushes from which the truth is worked out.
 */

#ifndef SUPPORT_BRUSH_LEVEL_MODEL_H
#define SUPPORT_BRUSH_LEVEL_MODEL_H

#include "support/brush/levels.h"

/* A model's volumes, beyond air, solid and water. */
enum {
    VOLUME_LAVA = 3,
    VOLUME_ROCK = 4,    /* solid */
    VOLUME_TRIGGER = 5, /* hidden */
    MODEL_VOLUME_COUNT = 6
};

enum {
    MOST_MODEL_BRUSHES = 160,
    MODEL_REACH = 12, /* on the grid, no brush is further from the origin along an axis */
};

typedef enum brush_family {
    GRID_BOXES,    /* whole coordinates and quarter turns, so most faces are coplanar with others */
    DECIMAL_BOXES, /* tenths, which no float holds, and wedges too */
    BARELY_TURNED, /* on the grid but for turns and moves of 1e-9 to 1e-4 */
    ALL_SHAPES,    /* turned, sheared and mirrored */
} brush_family;

typedef struct model_brush {
    uint64_t id;
    scree_brush_desc desc; /* without its pointers */
    vec3 points[4];
    scree_plane planes[7];
} model_brush;

typedef struct level_model {
    scree_world *level;
    random_stream random;
    brush_family family;
    uint32_t usual_count; /* of brushes: below it they are mostly added, and above it mostly removed */

    uint32_t void_volume;
    model_brush brushes[MOST_MODEL_BRUSHES]; /* in ascending order of id */
    uint32_t brush_count;
} level_model;

scree_level_desc model_level_desc(void);

/* Of an empty level that was made with that descriptor. */
level_model model_of(scree_world *level, brush_family family, uint32_t usual_count, uint64_t seed);

/* Each adds, moves, turns, reorders, reshapes or removes a brush, or changes its operation or the void. */
void queue_random_changes(level_model *model, uint32_t count);

/* A new level with the model's brushes, in one update. */
scree_world *build_afresh(const level_model *model);

/* Applies the brushes in order. Returns false if the point is too near the surface of one to tell. */
bool model_sample(const level_model *model, vec3 point, scree_level_sample *sample);

/* Less than 0 inside the brush, and about the distance from its surface in the units of its own shape. */
double depth_in_brush(const model_brush *brush, vec3 point);

/* A surface lies between volumes of different rank, and faces the lower. */
uint32_t model_rank(uint32_t volume);
bool model_is_solid(uint32_t volume);

#endif
