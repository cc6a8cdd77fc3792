/* Reading a map from a file, for the commands that do. */

#ifndef CLI_MAP_MAP_INPUT_H
#define CLI_MAP_MAP_INPUT_H

#include "cli/common/job.h"

typedef struct map_input {
    double resolution;
    uint64_t chunk_vertices;
    int32_t trace;
    bool materials;
} map_input;

/* The rows of an option table that fill in a map_input. */
/* clang-format off */
#define MAP_INPUT_OPTIONS(input)                                                                            \
    {"--resolution", NULL, "R", "the grid step in units (default 1/1024, or one that suits the drawing)",   \
     parse_positive, &(input)->resolution, 0, 0},                                                           \
    {"--trace", NULL, "smooth|pixels", "how a PNG becomes outlines (default smooth)",                       \
     parse_choice, &(input)->trace, 0, 0},                                                                  \
    {"--materials", NULL, NULL, "makes materials of the colours in a PNG or an SVG",                        \
     parse_switch, &(input)->materials, 0, 0},                                                              \
    {"--chunk-vertices", NULL, "N", "a chunk splits above this many outline vertices (default 64)",         \
     parse_whole, &(input)->chunk_vertices, 8, UINT32_MAX}
/* clang-format on */

scree_map_desc map_desc_of(const map_input *input);

/* Makes the job's world from its file. */
scree_status read_map_file(job *run, const map_input *input);

#endif
