/* Blasts: breaking a prop at a point, and showing how it would break. */

#ifndef SANDBOX_FRACTURE_BLAST_H
#define SANDBOX_FRACTURE_BLAST_H

#include "sandbox/fracture/exhibit.h"

typedef struct blast {
    body_hit hit;
    vec3 direction;
    piece_frame frame; /* of the prop */
    scree_box bounds;  /* of the prop, in its own space but from the impact */
    uint32_t prop_index;

    double radius;
    bool is_whole;
    scree_fracture *outline; /* of those bounds by its cells, in units of the radius; yours to destroy */
} blast;

/* False if the body that was hit does not break. */
bool aim_blast(blast *aimed, const rubble *pile, const body_hit *hit, vec3 direction);

/* Sets the radius and the outline. An infinite radius takes in the whole prop. One that would free no cell,
   as where they are long and the prop is thick, grows until it does. */
scree_status size_blast(blast *aimed, scree_context *context, scree_pattern *pattern, double radius,
                        scree_error *error);

scree_status set_off_blast(const blast *aimed, debris *loose, scree_error *error);

/* Draws nothing without an outline. */
void draw_blast(renderer *painter, const blast *aimed);

#endif
