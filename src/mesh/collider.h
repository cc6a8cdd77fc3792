/* Building a collider: points gather in an arena, and are then packed into one block. */

#ifndef MESH_COLLIDER_H
#define MESH_COLLIDER_H

#include "core/arena.h"

#include <scree/piece.h>

typedef struct collider_point {
    float position[3];
    uint16_t edge_material;
} collider_point;

typedef struct collider_builder {
    scree_vec3 origin;
    LIST_OF(collider_point) points;
    LIST_OF(scree_hull) hulls;
    LIST_OF(scree_chain) chains;
} collider_builder;

/* Returns NULL on failure. */
scree_collider *collider_pack(heap *memory, const collider_builder *builder);

#endif
