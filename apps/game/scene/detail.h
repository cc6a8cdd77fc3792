/* Simpler meshes for things that are far away. A few are made in each frame, and kept for as long as their
   thing is. */

#ifndef GAME_SCENE_DETAIL_H
#define GAME_SCENE_DETAIL_H

#include "game/scene/placing.h"

enum {
    SIMPLER_LEVELS = 3
};

typedef struct thing_detail {
    thing_id id;
    scree_mesh *shown; /* one of those below, or the thing's own */

    scree_mesh *simpler[SIMPLER_LEVELS]; /* ever coarser; NULL until it is needed */
    uint32_t revisions[SIMPLER_LEVELS];  /* of the thing, when each was made */
} thing_detail;

/* Start it as `(detail_cache){.context = context}`. */
typedef struct detail_cache {
    scree_context *context;
    thing_detail *items; /* one for each of the state's things, in their order */
    uint32_t count, capacity;
    uint32_t turn; /* the item that is first to be simplified in the next frame */
} detail_cache;

/* Leaves it empty, and fit for another match. */
void detail_release(detail_cache *cache);

/* Chooses what each thing shows. While a new mesh waits for its turn, an older or a finer one stands in. An
   empty cache makes all that it needs at once, since a match's first frame may take its time. */
scree_status detail_update(detail_cache *cache, const match_state *state, vec3 eye, render_quality quality,
                           scree_error *error);

#endif
