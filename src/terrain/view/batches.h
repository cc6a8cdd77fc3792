/* Meshing an update's chunks on the context's GPU. */

#ifndef TERRAIN_VIEW_BATCHES_H
#define TERRAIN_VIEW_BATCHES_H

#include "terrain/view/view.h"

/* If a GPU takes the listed work, makes the round's jobs batches of it. */
void plan_chunk_batches(terrain_update *update, const scree_context *context, job_round *round);

scree_status run_chunk_batch(terrain_update *update, const scree_context *context, uint32_t index,
                             arena *scratch);

#endif
