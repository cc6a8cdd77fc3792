/* The lights of a frame. */

#ifndef RENDER_LIGHTS_LIGHT_LIST_H
#define RENDER_LIGHTS_LIGHT_LIST_H

#include "render/lights/light_record.h"

/* Lights that the GPU can read. There is no binding if there are none. */
typedef struct staged_lights {
    gpu_binding records;
    const light_record *items; /* the same, for the CPU to read */
    uint32_t count;
} staged_lights;

/* At any time before the list is closed. A bad light is the frame's fault. */
void light_list_add(render_frame *frame, const light_desc *light);

/* After all that is added, and before any pass. It gives the frame's counts of lights. */
scree_status light_list_close(render_frame *frame);

/* Those that may light what the camera sees: the most prominent, if they are over MOST_LIGHTS_IN_VIEW. */
staged_lights lights_in_view(const render_frame *frame);

/* The `most` that are most prominent from a place less the camera's, in any direction. A failure is the
   frame's fault. */
staged_lights lights_around(render_frame *frame, vec3 viewer, uint32_t most);

#endif
