/* The gallery's lights, and the things that seem to give them off. */

#ifndef SANDBOX_GALLERY_LAMPS_H
#define SANDBOX_GALLERY_LAMPS_H

#include "sandbox/gallery/kit.h"

enum {
    WHIRL_LIGHTS = 1024
};

/* Small lights that circle over the pool. */
void draw_whirl(const gallery_kit *kit, double time);

/* One of each kind, under a canopy. */
void draw_lamps(const gallery_kit *kit, double time);

#endif
