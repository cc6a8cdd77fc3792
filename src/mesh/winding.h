/* Asking a closed surface what lies inside it. All positions are from the surface's origin. */

#ifndef MESH_WINDING_H
#define MESH_WINDING_H

#include "mesh/surface.h"

/* A tree over a surface's triangles, in an arena. The surface's arrays must outlive it.
   Several threads may ask it at once. */
typedef struct surface_index surface_index;

scree_status surface_index_create(const surface *skin, arena *memory, const surface_index **index);

/* 1 inside a solid and 0 outside. No ray slips through an edge; a point on the surface may get either. */
int32_t surface_winding(const surface_index *index, vec3 point);

/* The same, with triangle t counted `weights[t]` times. */
int32_t surface_weighted_winding(const surface_index *index, vec3 point, const int8_t *weights);

/* The distance to the nearest triangle, or `limit` if that is less. */
double surface_distance(const surface_index *index, vec3 point, double limit);

#endif
