/* Marching cubes alone, against VTK's Flying Edges. */

#ifndef BENCH_TERRAIN_MESH_H
#define BENCH_TERRAIN_MESH_H

#include "harness.h"

#define FLYING_EDGES_NAME "VTK Flying Edges"

/* The cases whose names begin with terrain/mesh. */
void bench_terrain_mesh(bench *report);

/* The peer's mean milliseconds for a block of 32^3 cells of the field. */
double flying_edges_block_time(void);

#endif
