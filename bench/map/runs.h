/* One timed run of the workload, by scree through its public API or by the peer. Times are milliseconds. */

#ifndef BENCH_MAP_RUNS_H
#define BENCH_MAP_RUNS_H

#include "map/workload.h"

#include <scree/scree.h>

/* A map as a game holds it, with a feed for drawing. */
typedef struct game {
    scree_context *context;
    scree_world *map;
    scree_feed *feed;
    scree_error error;
} game;

game game_create(const scree_map_desc *desc, uint32_t threads);
void game_destroy(game *play);

scree_edit edit_from_stamp(const stamp *shape);

/* Each returns its time, from the first edit call until the last mesh has left the feed. */
double game_build(game *play, const workload *work);
double game_edit(game *play, const scree_edit *edit);

void game_read_feed(game *play);

typedef enum figure {
    BUILD_TIME,
    EDIT_MEDIAN,
    EDIT_P99,
    EDIT_MEAN,
    FINAL_AREA,
    FINAL_CHUNK_COUNT, /* ours only */
    FIGURE_COUNT
} figure;

typedef struct figures {
    double of[FIGURE_COUNT];
} figures;

/* Builds the terrain, and then applies the strokes one stamp at a time. `desc` may be NULL. */
figures run_ours(const workload *work, const scree_map_desc *desc);
figures run_peer(const workload *work);

#endif
