/* Reading a brush level from a file, for the commands that do. */

#ifndef CLI_CSG_LEVEL_INPUT_H
#define CLI_CSG_LEVEL_INPUT_H

#include "cli/common/job.h"

/* The rows of an option table that say which brushes count, and fill in a scree_scene_read_desc. */
/* clang-format off */
#define LEVEL_INPUT_OPTIONS(desc)                                                                           \
    {"--world-only", NULL, NULL, "leaves out a level's doors, lifts and other entities",                    \
     parse_switch, &(desc)->world_only, 0, 0},                                                              \
    {"--all-solid", NULL, NULL, "makes liquid, clip, trigger and hint brushes solid too",                   \
     parse_switch, &(desc)->all_solid, 0, 0}
/* clang-format on */

/* Whether the job's file is a level, by its name or by what scree_model_read found in it. */
bool file_is_level(const job *run);

/* Makes the job's scene from its file. */
scree_status read_level_file(job *run, scree_scene_read_desc desc, scree_scene_data *data);

#endif
