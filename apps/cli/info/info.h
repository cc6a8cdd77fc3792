/* What scree info prints for each kind of file. */

#ifndef CLI_INFO_INFO_H
#define CLI_INFO_INFO_H

#include "cli/csg/level_input.h"
#include "cli/info/info_lines.h"
#include "cli/map/map_input.h"
#include "cli/terrain/terrain_input.h"

/* Reads the job's file. */
scree_status describe_map(job *run, const map_input *input);
scree_status describe_level(job *run, const scree_scene_read_desc *desc);
scree_status describe_terrain(job *run, const terrain_input *input);
scree_status describe_pattern(job *run);

/* The job has its model already. */
scree_status describe_model(job *run);

#endif
