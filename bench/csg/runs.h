/* Our side of the levels' cases. Everything here goes through the public API, as an editor would. */

#ifndef BENCH_CSG_RUNS_H
#define BENCH_CSG_RUNS_H

#include "csg/workload.h"

/* A level in a context of its own, with a feed that has been read to its end. */
typedef struct live_level {
    const parsed_level *parsed;
    scree_context *context;
    scree_world *level;
    scree_feed *feed;
    uint64_t *ids; /* for each parsed brush; 0 if it was refused */
} live_level;

typedef struct latency {
    double median, p99;
} latency;

live_level live_level_create(const parsed_level *parsed, uint32_t threads);
void live_level_destroy(live_level *live);

double volume_of(const live_level *live);
double bytes_per_brush(const live_level *live);

/* Builds a live level anew, and returns the milliseconds from its planes until the feed has given all. */
double time_build(void *work);

/* Moves a random brush, updates and reads the feed; then puts it back, which is not timed. The same brushes
   move in the same way, whatever the number of copies. */
latency time_moves(live_level *live);

/* Subtracts spheres from one wall. Each is timed with its update and the feed. */
latency time_carves(uint32_t count);

#endif
