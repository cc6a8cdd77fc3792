/* The work of scree fracture: from a solid and the options to pieces. */

#ifndef CLI_FRACTURE_BREAKING_H
#define CLI_FRACTURE_BREAKING_H

#include "cli/common/job.h"
#include "cli/terrain/terrain_input.h"
#include "core/arena.h"

/* In the order of SCREE_PATTERN_*, up to the last. */
#define PATTERN_NAMES "uniform|clustered|radial|splinters|bricks|planes"

enum {
    NO_PATTERN = -1,
    SLICING_PLANES = SCREE_PATTERN_BRICKS + 1,
    DEFAULT_PIECES = 32,
};

typedef struct fracture_options {
    uint64_t pieces;
    const char *sites;
    int32_t pattern;
    given_point impact;
    double radius, roughness, thickness, explode;
    bool colliders, bake, gpu;
    terrain_input terrain;
} fracture_options;

typedef struct breaking {
    job *run;
    fracture_options options;
    scree_model_data model;
    scree_pattern *sites; /* once read */

    arena scratch;
    LIST_OF(scree_piece *) pieces; /* retained */
    uint32_t cells;
} breaking;

/* Unless it has been. */
scree_status decompose_solid(breaking *work, scree_solid *solid);

/* Adds to the pieces. */
scree_status break_solid(breaking *work, scree_solid *solid);
scree_status keep_pieces(breaking *work, scree_piece *const *pieces, uint32_t count);

#endif
