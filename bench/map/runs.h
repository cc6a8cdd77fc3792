/* Timed runs of the workload, by scree through its public API and by the peer. Times are milliseconds. */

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

/* One side of a comparison. */
typedef struct contender {
    const workload *work;
    bool is_peer;
    scree_map_desc desc;
} contender;

/* Each side builds its terrain, and then applies the strokes one stamp at a time. They take turns every
   thousand stamps, so that a machine whose speed drifts slows both alike. */
void run_side_by_side(const contender sides[2], figures outcomes[2]);

#endif
