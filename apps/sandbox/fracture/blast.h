/* Blasts: breaking a prop at a point, and showing how it would break. */

#ifndef SANDBOX_FRACTURE_BLAST_H
#define SANDBOX_FRACTURE_BLAST_H

#include "sandbox/fracture/exhibit.h"

typedef struct blast {
    body_hit hit;
    vec3 direction;
    double radius;
    piece_frame frame; /* of the prop */
    uint32_t prop_index;
    scree_box reach; /* of the prop, in its own space but from the impact and in radii */
} blast;

/* An infinite radius takes in the whole prop. False if the body that was hit does not break. */
bool aim_blast(blast *aimed, const rubble *pile, const body_hit *hit, vec3 direction, double radius);

scree_status set_off_blast(const blast *aimed, debris *loose, scree_error *error);

/* The cells that it would break out of its prop's bounds, to draw and then destroy. Returns NULL on failure.
 */
scree_fracture *outline_blast(const blast *aimed, scree_context *context, scree_pattern *pattern,
                              scree_error *error);
void draw_blast(renderer *painter, const blast *aimed, const scree_fracture *outline);

#endif
