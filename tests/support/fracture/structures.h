/* Short ways to build and hit structures. Each fails the running test on an error. */

#ifndef SUPPORT_FRACTURE_STRUCTURES_H
#define SUPPORT_FRACTURE_STRUCTURES_H

#include "support/fracture/breaking.h"

#define EARTH_GRAVITY ((vec3){0, -9.81, 0})

/* The wall is 6 wide, 3 high and 0.3 thick, from (0, 0, 0), with colliders. It stands on the ground. */
#define WALL_SIZE ((vec3){6, 3, 0.3})

/* A structure, and what a game would know of it from the changes alone. */
typedef struct watched {
    scree_structure *structure;
    scree_structure_state now;
    uint64_t *ids;
    uint32_t id_count;
    uint64_t highest_id;
    double first_volume, fallen_volume, dropped_volume;
} watched;

/* Uses the solid up. */
scree_structure *new_structure(scree_solid *solid, scree_structure_desc desc);

scree_solid *new_wall_solid(uint32_t threads);

/* Adds the ground and gravity to the descriptor. */
scree_structure_desc on_the_ground(scree_structure_desc desc);
scree_structure *new_wall(scree_structure_desc desc);

/* Takes the structure over. */
watched watch(scree_structure *structure);
void stop_watching(watched *subject);

/* Updates, and checks that the changes lead to the parts that stand, that every new piece is closed and has
   the mass of its mesh, and that all the volume is accounted for. */
void update_and_check(watched *subject);
void hit_and_check(watched *subject, scree_impact impact);

/* One of a fixed series of shots, spread over the wall. */
scree_impact shot_at_wall(uint32_t number);

bool stands_at(const watched *subject, vec3 point);
scree_structure_state state_of(const scree_structure *structure);

/* To give to free. */
void *save_of_structure(const scree_structure *structure, size_t *size);

#endif
