/* The lights of a frame. */

#ifndef RENDER_LIGHTS_LIGHT_LIST_H
#define RENDER_LIGHTS_LIGHT_LIST_H

#include "render/description/light_desc.h"
#include "render/material/shading.h"

/* At any time before the frame's passes are planned. A bad light is the frame's fault. */
void light_list_add(render_frame *frame, const light_desc *light);

/* Fills in the lights' slots. `viewer` is NULL for the camera. */
void fill_light_slots(const pass_recording *pass, const vec3 *viewer, light_bindings *light);

#endif
