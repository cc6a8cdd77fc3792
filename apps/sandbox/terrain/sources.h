/* Where the scene's terrains come from, and how each is first seen. */

#ifndef SANDBOX_TERRAIN_SOURCES_H
#define SANDBOX_TERRAIN_SOURCES_H

#include "sandbox/common/cameras.h"

/* A terrain that is not meshed yet. */
typedef struct terrain_source {
    scree_world *world;
    scree_terrain_frame frame; /* into its file's space */
    flying_camera camera;
    double cell;  /* its size */
    double span;  /* how far across all of it is, in world units; 0 if it is endless */
    double sight; /* how far it is worth loading, in world units */
    bool is_round;
} terrain_source;

typedef struct terrain_preset {
    const char *name;
    int32_t field;
    uint64_t first_seed;
    double radius;    /* of a round one */
    vec3 eye, target; /* in cells */
} terrain_preset;

enum {
    TERRAIN_PRESET_COUNT = 4
};

extern const terrain_preset terrain_presets[TERRAIN_PRESET_COUNT];

/* Destroy the source's world after a failure too. */
scree_status source_from_preset(terrain_source *source, scree_context *context, const terrain_preset *preset,
                                uint64_t seed, scree_error *error);
scree_status source_from_file(terrain_source *source, scree_context *context, const char *path,
                              scree_report *report, scree_error *error);

#endif
