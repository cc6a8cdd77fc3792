/* Making a terrain from a file, for the commands that do. */

#ifndef CLI_TERRAIN_TERRAIN_INPUT_H
#define CLI_TERRAIN_TERRAIN_INPUT_H

#include "cli/common/job.h"

typedef struct terrain_input {
    given_number iso;
    double spacing, height_scale;
    bool cubic;
    given_point origin, size;
} terrain_input;

/* The rows of an option table that fill in a terrain_input. */
/* clang-format off */
#define TERRAIN_INPUT_OPTIONS(input)                                                                        \
    {"--iso", NULL, "V", "an NRRD is solid above this (default: the middle of its range)",                  \
     parse_number, &(input)->iso, 0, 0},                                                                    \
    {"--origin", NULL, "X,Y,Z", "the lowest corner of a terrain's region, in cells",                        \
     parse_cell, &(input)->origin, 0, 0},                                                                   \
    {"--size", NULL, "X,Y,Z", "the size of that region, in cells",                                          \
     parse_cell_counts, &(input)->size, 0, 0},                                                              \
    {"--spacing", NULL, "S", "the size of a terrain's pixel, voxel or cell (default 1)",                    \
     parse_positive, &(input)->spacing, 0, 0},                                                              \
    {"--height-scale", NULL, "S", "the height of a height map's value 1 (default 1)",                       \
     parse_positive, &(input)->height_scale, 0, 0},                                                         \
    {"--cubic", NULL, NULL, "never stretches a terrain's cells, so that round edits are round",             \
     parse_switch, &(input)->cubic, 0, 0}
/* clang-format on */

bool terrain_input_is_given(const terrain_input *input);

/* Whether the job's file is a terrain, by its name or by what scree_model_read found in it. */
bool file_is_terrain(const job *run);

/* Makes the job's world from its file. */
scree_status read_terrain_file(job *run, const terrain_input *input);

/* Says which of the options mean nothing for what the job's terrain came from. */
void warn_of_idle_terrain_options(const job *run, const terrain_input *input);

/* Gives the job's terrain its first update. */
scree_status mesh_terrain(job *run);

#endif
