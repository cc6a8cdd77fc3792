/* Sums over the levels of a scene, for the commands that report on one. */

#ifndef CLI_CSG_LEVEL_FIGURES_H
#define CLI_CSG_LEVEL_FIGURES_H

#include "cli/common/job.h"

typedef struct level_figures {
    uint32_t objects; /* entities that have triangles */
    uint64_t brushes, triangles, vertices, hash;
    double area, volume;
    scree_box bounds;
} level_figures;

scree_status measure_scene(job *run, const scree_scene_data *scene, level_figures *figures);

/* The members of a level's JSON object, without its braces. */
void print_json_level(const job *run, const scree_scene_data *scene, const level_figures *figures);

#endif
