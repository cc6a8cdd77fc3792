/* Work on terrains, timed through the public API. Times are in milliseconds. */

#ifndef BENCH_TERRAIN_RUNS_H
#define BENCH_TERRAIN_RUNS_H

#include <scree/scree.h>

enum {
    FIELD_CELLS = 256
};

/* Four octaves of noise over ground at y = 160, with caves at any depth: endless, or its first 256^3 cells.
 */
scree_terrain_desc endless_field(void);
scree_terrain_desc bounded_field(void);

typedef struct terrain_load {
    scree_context *context;
    scree_terrain_desc desc;
    scree_viewer viewer; /* none if its radius is 0 */

    uint64_t triangle_count; /* of the last run */
} terrain_load;

/* For a bench_side: from creating the terrain until a feed has delivered all of it. */
double time_terrain_load(void *load);

/* The bytes for each of many terrains that share the load's context and differ in their seeds. */
double bytes_per_terrain(const terrain_load *load);

/* Digs of radius 4 at random points of the bounded field's surface, each from the edit call to the feed. */
void time_digs(double *times, uint32_t count);

/* Of the bounded field's samples. */
typedef struct bytes_per_cell {
    double loaded; /* with all chunks meshed, and no edit */
    double stored; /* with every sample edited, and no chunk meshed */
    double both;
} bytes_per_cell;

bytes_per_cell measure_sample_bytes(void);

/* Moves the load's viewer level and straight, with an update at each step. */
double chunks_per_second_in_flight(const terrain_load *load);

#endif
