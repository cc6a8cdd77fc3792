/* Spanning a loop in space with triangles, as a soap film would. */

#ifndef MESH_REPAIR_FILM_H
#define MESH_REPAIR_FILM_H

#include "core/arena.h"
#include "core/vector.h"

enum {
    FILM_EXACT_POINTS = 128 /* a longer loop's film has only roughly the least area */
};

typedef struct rim_point {
    vec3 position;
    vec3 neighbor_normal; /* of the triangle beyond the edge to the next point */
} rim_point;

/* Appends three indices into `rim` for each of count - 2 triangles, which run the way that the rim does. */
scree_status span_film(const rim_point *rim, uint32_t count, arena *scratch, index_list *corners);

#endif
