/* The jobs that mesh dirty nodes. */

#ifndef TERRAIN_VIEW_JOBS_H
#define TERRAIN_VIEW_JOBS_H

#include "terrain/view/view.h"

/* Lists them in the view's update, and gives the round that runs them. */
scree_status list_chunk_jobs(terrain_view *view, arena *memory, job_round *round);

scree_status run_chunk_job(terrain_update *update, uint32_t index, arena *scratch);

#endif
