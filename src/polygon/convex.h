/* Covering the solid faces of a region with convex polygons that a physics engine accepts. */

#ifndef POLYGON_CONVEX_H
#define POLYGON_CONVEX_H

#include "polygon/triangulate.h"

/* Box2D's limit. */
enum {
    CONVEX_MAX_CORNERS = 8
};

/* Counter-clockwise, and turning at every corner. */
typedef struct convex_part {
    grid_point corners[CONVEX_MAX_CORNERS];
    uint32_t corner_count;
    label face;
} convex_part;

typedef LIST_OF(convex_part) convex_list;

/* No part has an edge shorter than `min_edge` steps, or is thinner than that. To get there a vertex may move
   by less than that length; where none has to and no sliver is left out, the parts tile the faces exactly. */
scree_status convex_partition(const triangulation *triangles, double min_edge, arena *scratch,
                              convex_list *parts);

#endif
