/* The firing range: a turret that shoots bolts at a boulder. */

#ifndef SANDBOX_GALLERY_RANGE_H
#define SANDBOX_GALLERY_RANGE_H

#include "sandbox/gallery/kit.h"

/* Emits what the bolts throw up that land after one time, and up to another. */
scree_status emit_range_hits(const gallery_kit *kit, particle_system *effects, double from, double to,
                             scree_error *error);

void draw_range(const gallery_kit *kit, double time);

#endif
