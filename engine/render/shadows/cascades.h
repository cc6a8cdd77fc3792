/* The sun's shadow maps: square boxes along its light, each around a slice of what the camera sees. */

#ifndef RENDER_SHADOWS_CASCADES_H
#define RENDER_SHADOWS_CASCADES_H

#include "render/frame/camera.h"
#include "render/shadows/shadow_map.h"

enum {
    CASCADE_COUNT = 4
};

/* The first also holds all that is nearer than its start. shaders/sun_shadow.glsl has the same in GLSL. */
typedef struct cascade {
    shadow_map map;
    float start, end;           /* of its slice: distances from the camera, or along it if it is flat */
    float start_blur, end_blur; /* the least radius of the filter at those. The next one goes on from there */
} cascade;

typedef struct cascades_desc {
    vec3 axes[3];    /* of the sun's space */
    double distance; /* at which the last slice ends */
    double reach;    /* as in sun_space */
    double margin;   /* around each slice, for the widest penumbra */
    uint32_t side;   /* of each map, in texels */
} cascades_desc;

void cascades_fit(const frame_camera *camera, const cascades_desc *desc, cascade cascades[CASCADE_COUNT]);

/* What can cast a shadow into a box, for positions less the camera's. */
frustum_planes casters_into(const shadow_box *box, const vec3 axes[3]);

#endif
