/* A terrain's meshes and their measures, in the space of its file. */

#ifndef CLI_TERRAIN_TERRAIN_FIGURES_H
#define CLI_TERRAIN_TERRAIN_FIGURES_H

#include "cli/common/job.h"

typedef struct terrain_figures {
    uint64_t triangles, vertices, chunks, hash;
    double area, volume;
    scree_box bounds;
    scree_terrain_info terrain;
} terrain_figures;

/* Sets the job's mesh to all its terrain's chunks, with this share of their triangles. */
scree_status join_chunks(job *run, double keep);

/* Of the job's mesh if it has one, and otherwise of its terrain's chunks. */
scree_status measure_terrain(job *run, terrain_figures *figures);

/* The members of a terrain's JSON object, without its braces. */
void print_json_terrain(const job *run, const terrain_figures *figures);

#endif
