/* The frame's sky, as its light and as its shaders get it. */

#ifndef RENDER_SKY_SKY_BINDING_H
#define RENDER_SKY_SKY_BINDING_H

#include "render/material/shading.h"

/* Puts the sky map's light, if there is one, in the frame's. `given` is the light as the view has it. */
scree_status take_sky_light(render_frame *frame, const view_light *given, scree_error *error);

/* What shaders/day_sky.glsl or, under a sky map, shaders/mapped_sky.glsl samples. A failure is the frame's.
 */
gpu_binding sky_image(render_frame *frame);

/* What shaders/mapped_sky.glsl samples too, as the last of a pass's images. */
gpu_binding planet_image(const render_frame *frame);

/* The bindings of shaders/image_light.glsl. */
void fill_sky_slots(render_frame *frame, light_bindings *light);

#endif
