/* Steel balls to throw. */

#ifndef SANDBOX_FRACTURE_BALLS_H
#define SANDBOX_FRACTURE_BALLS_H

#include "sandbox/fracture/exhibit.h"

enum {
    MOST_BALLS = 32 /* beyond these, the oldest is taken back */
};

typedef struct ball_rack {
    shape *sphere;
    scree_piece *model;
    body_id thrown[MOST_BALLS];
    uint32_t throw_count;
} ball_rack;

/* Free the rack after a failure too. */
scree_status ball_rack_fill(ball_rack *rack, scree_context *context, scree_error *error);
void ball_rack_free(ball_rack *rack);

/* On an arc from a little under the eye to the target. */
scree_status throw_ball(ball_rack *rack, simulation *sim, vec3 eye, vec3 target, scree_error *error);

void draw_balls(renderer *painter, const ball_rack *rack, const debris *loose, const material_set *materials);

#endif
