/* The jobs that mesh dirty nodes. */

#ifndef TERRAIN_VIEW_JOBS_H
#define TERRAIN_VIEW_JOBS_H

#include "terrain/view/view.h"

/* Lists them in the view's update, and gives the round that runs them. */
scree_status list_chunk_jobs(terrain_view *view, arena *memory, job_round *round);

/* `index` is among the jobs that take meshing. */
static inline chunk_job *chunk_job_at(const terrain_update *update, uint32_t index)
{
    return &update->jobs.items[update->work.items[index]];
}

scree_status run_chunk_job(terrain_update *update, uint32_t index, arena *scratch);

block_shape chunk_shape(const ground *source, const octree_node *node);

/* Fills a block of that shape. If edits meet it, the job may keep the field's samples for the next. */
scree_status read_chunk(const ground *source, chunk_job *job, sample_block *block, arena *scratch);

/* A sample_reader whose user is a ground. */
scree_status read_ground_slab(const void *user, sample_block *block, arena *scratch);

#endif
