/* Which lights reach each tile of the picture, and how a pass hands that to local_lights.glsl. */

#ifndef RENDER_LIGHTS_LIGHT_TILES_H
#define RENDER_LIGHTS_LIGHT_TILES_H

#include "render/material/shading.h"

#define LIGHT_TILES "light tiles"

/* Fills in the lights' slots. `viewer` is NULL for the camera, and the pass then has LIGHT_TILES among its
   uses. A picture from elsewhere has no tiles, and so only as many lights as the quality gives it. */
void fill_light_slots(const pass_recording *pass, const vec3 *viewer, light_bindings *light);

#endif
