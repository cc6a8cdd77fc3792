/* The gallery's ships: one that flies rounds, and two that hover and cloak. */

#ifndef SANDBOX_GALLERY_FLEET_H
#define SANDBOX_GALLERY_FLEET_H

#include "sandbox/gallery/kit.h"

/* Start it zeroed. */
typedef struct gallery_fleet {
    particle_emitter engines[2];
    trail_history wakes[2];
} gallery_fleet;

/* Up to a time, which is `seconds` after the last. */
scree_status fleet_advance(gallery_fleet *fleet, particle_system *effects, double time, double seconds,
                           scree_error *error);

void draw_fleet(const gallery_kit *kit, const gallery_fleet *fleet, double time);

#endif
