/* One light, as the shaders get it. */

#ifndef RENDER_LIGHTS_LIGHT_RECORD_H
#define RENDER_LIGHTS_LIGHT_RECORD_H

#include "render/description/light_desc.h"
#include "render/frame/frame.h"

/* shaders/light_record.glsl has the same in GLSL, and says what each is. */
typedef struct light_record {
    vec3f start;
    float radius;
    vec3f span;
    float inverse_reach;
    linear_color brightness;
    float cone_slope;
    vec3f axis;
    float cone_offset;
    vec3f bound_start;
    float bound_radius;
} light_record;

/* What is wrong with a description, or NULL. */
const char *flaw_in_light(const light_desc *light);

/* Of a light without a flaw. False if it lights nothing that a camera could show. */
bool light_record_from(const render_frame *frame, const light_desc *light, light_record *record);

/* False only if it lights nothing between the planes. */
bool light_may_reach(const light_record *light, const frustum_planes *planes);

/* About how much its pool of light counts in a picture taken from a place less the camera's. */
double light_prominence(const light_record *light, vec3 viewer);

#endif
