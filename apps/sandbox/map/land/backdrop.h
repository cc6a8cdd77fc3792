/* What lies behind the built-in level, and cannot be edited: mountains, the sea, and the back of its caves.
 */

#ifndef SANDBOX_MAP_LAND_BACKDROP_H
#define SANDBOX_MAP_LAND_BACKDROP_H

#include "sandbox/scene.h"

/* Zeroed, there is none. */
typedef struct backdrop {
    scree_world *map;
    material_set *materials;
    world_batches *batches;
} backdrop;

/* Destroy it after a failure too. */
scree_status backdrop_create(backdrop *scenery, const stage *shared, scree_error *error);
void backdrop_destroy(backdrop *scenery);

void draw_backdrop(renderer *painter, const backdrop *scenery);

#endif
