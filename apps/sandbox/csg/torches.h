/* The lights of a level: the palace's torches, or a map's light entities. */

#ifndef SANDBOX_CSG_TORCHES_H
#define SANDBOX_CSG_TORCHES_H

#include "core/arena.h"
#include "sandbox/csg/level.h"

typedef struct level_torch {
    light_desc light;
    bool has_flame;
    particle_emitter flame;

    bool is_mounted; /* and so goes out while there is no wall at its mount */
    vec3 mount;
    bool is_out;
} level_torch;

typedef struct level_torches {
    arena memory;
    LIST_OF(level_torch) all;
    double time;
} level_torches;

/* Free them after a failure too. */
scree_status torches_find(level_torches *torches, const open_level *level, scree_error *error);
void torches_free(level_torches *torches);

/* After the particles have advanced. */
scree_status torches_burn(level_torches *torches, const open_level *level, particle_system *effects,
                          double time, scree_error *error);

void draw_torches(renderer *painter, const level_torches *torches);

#endif
