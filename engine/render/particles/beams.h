/* Bolts and trails, from their descriptions to a frame's beams and lights. */

#ifndef RENDER_PARTICLES_BEAMS_H
#define RENDER_PARTICLES_BEAMS_H

#include "render/description/effects.h"
#include "render/frame/frame.h"

/* What is wrong with a description, or NULL. */
const char *flaw_in_bolt(const bolt_desc *bolt);
const char *flaw_in_trail(const trail_desc *trail);

scree_status add_bolt(render_frame *frame, const bolt_desc *bolt);
scree_status add_trail(render_frame *frame, const trail_desc *trail);

#endif
