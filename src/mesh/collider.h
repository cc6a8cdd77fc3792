/* Building a collider: points gather in an arena, and are then packed into one block. */

#ifndef MESH_COLLIDER_H
#define MESH_COLLIDER_H

#include "mesh/convex/hull.h"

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
    LIST_OF(hull_triangle) triangles;
} collider_builder;

/* A collider is its public description, followed by the arrays that this points to. */
struct scree_collider {
    scree_collider_data data;
};

scree_status collider_add_hull(collider_builder *builder, const convex_hull *hull, arena *scratch);

/* Both return NULL on failure. */
scree_collider *collider_pack(heap *memory, const collider_builder *builder);
scree_collider *collider_copy(heap *memory, const scree_collider *collider);

/* A view of one of a collider's hulls, without its volumes. */
convex_hull collider_hull(const scree_collider *collider, uint32_t index);

#endif
