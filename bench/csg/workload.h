/* The levels' workload: the parsed brushes of a public level's world, all of them solid. */

#ifndef BENCH_CSG_WORKLOAD_H
#define BENCH_CSG_WORKLOAD_H

#include "manifold/peer.h"

#include <scree/io.h>
#include <scree/scree.h>

#define E1M1 "id/e1m1.map"
#define ACCIDENT "nexuiz/accident.map"
#define BIGBALL "neverball/bigball.map"
#define ONS_REBORN "nexuiz/ons-reborn.map.gz"

typedef struct parsed_level {
    scree_scene *scene;
    const scree_brush_desc **brushes; /* one copy of the level after another */
    uint32_t brush_count, copy_count;

    scree_brush_desc *descs;
    scree_decimal *decimals;
} parsed_level;

/* Copies lie side by side, far enough apart for a level of Quake's size. */
parsed_level parsed_level_create(const char *file, uint32_t copy_count);
void parsed_level_destroy(parsed_level *parsed);

/* Starts the peer on the corners of a level's brushes. */
peer_process start_union(const scree_world *level);

#endif
