/* Triangulating the polygons that cutting a mesh leaves in a plane, whose corners are not on any grid. */

#ifndef POLYGON_EARS_H
#define POLYGON_EARS_H

#include "core/arena.h"

#include <math.h>

/* A directed edge between two named points, with the inside on its left. */
typedef struct loop_edge {
    uint32_t from, to;
    scree_vec2 start; /* where `from` lies */
} loop_edge;

/* Twice the area of the triangle; positive if it turns left. */
static inline double turn(scree_vec2 a, scree_vec2 b, scree_vec2 c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static inline double taxicab_distance(scree_vec2 a, scree_vec2 b)
{
    return fabs(b.x - a.x) + fabs(b.y - a.y);
}

/* The edges come in any order and must close up into loops: outlines counter-clockwise, holes clockwise.
   Appends three indices for each triangle, each that of the edge which starts at the corner.

   The triangles' boundary is always just the edges, so a mesh stays closed whatever the positions are.
   They lie side by side if the loops do not cross or touch (see untangle.h). None is thinner than `thinnest`
   if that can be helped. */
scree_status clip_ears(const loop_edge *edges, uint32_t count, double thinnest, arena *scratch,
                       index_list *corners);

#endif
