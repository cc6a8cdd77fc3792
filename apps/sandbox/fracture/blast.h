/* Blasts: breaking a prop at a point, by a pattern of the user's choice. */

#ifndef SANDBOX_FRACTURE_BLAST_H
#define SANDBOX_FRACTURE_BLAST_H

#include "sandbox/fracture/exhibit.h"

/* Choices of pattern, beside SCREE_PATTERN_UNIFORM to SCREE_PATTERN_BRICKS. */
enum {
    FITTING_PATTERN = -1,
    PATTERN_FROM_FILE = SCREE_PATTERN_BRICKS + 1,
};

typedef struct blast_settings {
    int32_t pattern;
    bool is_whole;
    double radius; /* of a partial one */
    uint64_t seed;
} blast_settings;

/* A blast that is aimed. */
typedef struct blast {
    body_id body;
    vec3 at, direction;
    double radius;
    piece_frame frame; /* of the prop */

    /* In the prop's space, but counted from the impact and in units of the radius. */
    scree_pattern_desc cells;
    scree_pattern *given; /* stands in for those, unless it is NULL */
} blast;

/* False if the body that was hit does not break. */
bool aim_blast(blast *aimed, const blast_settings *settings, const exhibit *show, const rubble *pile,
               const body_hit *hit, vec3 direction);

scree_status set_off_blast(const blast *aimed, scree_context *context, debris *loose, scree_error *error);

/* The blast's cells within the bounds of its prop, to draw and then destroy. Returns NULL on failure. */
scree_fracture *outline_blast(const blast *aimed, scree_context *context, scree_error *error);
void draw_blast(renderer *painter, const blast *aimed, const scree_fracture *outline);

#endif
