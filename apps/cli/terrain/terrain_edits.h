/* Edits that are given in the space of a terrain's file. */

#ifndef CLI_TERRAIN_TERRAIN_EDITS_H
#define CLI_TERRAIN_TERRAIN_EDITS_H

#include "cli/common/job.h"

/* Applies the job's edits to its terrain. */
scree_status edit_terrain(job *run, const char *path);

#endif
