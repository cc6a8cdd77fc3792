/* What scree info prints for each kind of file. */

#ifndef CLI_INFO_H
#define CLI_INFO_H

#include "info_lines.h"
#include "level_input.h"
#include "map_input.h"

/* Reads the job's file. */
scree_status describe_map(job *run, const map_input *input);
scree_status describe_level(job *run, const scree_scene_desc *desc);
scree_status describe_pattern(job *run);

/* The job has its model already. */
scree_status describe_model(job *run);

#endif
