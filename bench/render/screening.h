/* A world shown by a renderer with a tiny picture, and a count of the bytes that pass between them. */

#ifndef BENCH_RENDER_SCREENING_H
#define BENCH_RENDER_SCREENING_H

#include "render/renderer.h"

typedef struct traffic {
    uint64_t changed, uploaded;
} traffic;

typedef struct screening {
    renderer *painter;
    material_set *materials;
    world_batches *batches;
    scree_error error;

    scree_feed *witness; /* sees the changes that the batches do */
    traffic bytes;
} screening;

screening screening_create(scree_context *context, scree_world *world);
void screening_destroy(screening *show);

/* Adds the size of the streams of each mesh that changed since the last call. */
void screening_count_changes(screening *show);

/* Ends the open frame and waits for the GPU, as a display's pace would. Adds what was uploaded for it. */
renderer_stats screening_end_frame(screening *show);

/* One frame, with the world in it. */
renderer_stats screening_draw(screening *show, const view *seen);

#endif
