/* A system's particles as they look now: sprites, instances of meshes, and lights. */

#ifndef RENDER_PARTICLES_APPEARANCE_H
#define RENDER_PARTICLES_APPEARANCE_H

#include "render/frame/frame.h"
#include "render/particles/particles.h"

scree_status add_particles(render_frame *frame, const particle_system *system);

#endif
