/* The map's workload, as plain shapes that we and the peer both take.

   The terrain is 500 rectangles (sides 10 to 300) and 500 circles (radii 10 to 300) in a square of 5,000.
   Over it wander 400 strokes of 50 stamps, each a circle of radius 25 that lies 10 on from the last.
   Strokes add and subtract in turn. Every circle has 32 sides. */

#ifndef BENCH_MAP_WORKLOAD_H
#define BENCH_MAP_WORKLOAD_H

#include <scree/base.h>

enum {
    /* Both quadtrees have a corner at the origin. The margin keeps every shape within one top-level cell. */
    WORKLOAD_MARGIN = 1024,
    WORKLOAD_SIDE = 5000,
    WORKLOAD_CIRCLE_SIDES = 32,
};

typedef struct stamp {
    bool is_circle, subtracts;
    scree_vec2 center;
    scree_vec2 reach; /* half of the width and of the height */
} stamp;

typedef struct workload {
    stamp *terrain, *strokes;
    uint32_t terrain_count, stroke_count; /* of stamps */
} workload;

/* More than one tile across gives a larger terrain, equally dense, with the same strokes on its first tile.
 */
workload workload_create(uint32_t tiles_across);
void workload_destroy(workload *work);

#endif
