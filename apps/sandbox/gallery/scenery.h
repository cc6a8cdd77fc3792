/* What stands on the deck, and what drifts around it. */

#ifndef SANDBOX_GALLERY_SCENERY_H
#define SANDBOX_GALLERY_SCENERY_H

#include "sandbox/gallery/kit.h"

/* With its columns, its balls of metal and paint, and its crates. */
void draw_deck(const gallery_kit *kit, double time);

/* A belt of rocks that runs through the nebulae. */
void draw_outer_space(const gallery_kit *kit, double time);

#endif
