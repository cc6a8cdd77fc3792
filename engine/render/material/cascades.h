/* The sun's shadow maps: square boxes along its light, each around a slice of what the camera sees. */

#ifndef RENDER_MATERIAL_CASCADES_H
#define RENDER_MATERIAL_CASCADES_H

#include "render/frame/camera.h"

enum {
    CASCADE_COUNT = 4,
    SHADOW_ATLAS_SIZE = 4096 /* it holds them two by two, from its top left */
};

/* A position less the camera's lies at sun_axes * position * scale + offset in a cascade, where x and y run
   from -1 to 1, and z from 0 to 1 towards the sun. shaders/common/frame.glsl has the same in GLSL. */
typedef struct cascade_record {
    float scale[3], texel_size;
    float offset[3], end; /* of its slice, along the camera's forward */
} cascade_record;

typedef struct sun_cascades {
    vec3 axes[3];        /* the last points to the sun */
    uint32_t resolution; /* the side of each map */
    cascade_record records[CASCADE_COUNT];
    frustum_planes casters[CASCADE_COUNT]; /* what can cast a shadow into each */
} sun_cascades;

void cascades_fit(const frame_camera *camera, const view_light *light, uint32_t screen_height,
                  sun_cascades *cascades);

#endif
