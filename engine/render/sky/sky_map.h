/* A sky on the GPU: a cube to see, and the light that it gives. */

#ifndef RENDER_SKY_SKY_MAP_H
#define RENDER_SKY_SKY_MAP_H

#include "render/description/sky_desc.h"
#include "render/frame/frame.h"
#include "render/sky/panorama.h"
#include "render/sky/planet.h"

struct sky_map {
    render_frame *frame;
    gpu_image seen;     /* in space, its alpha is how crowded the stars are */
    uint32_t star_seed; /* 0 for a panorama, whose stars and sun are in the picture */
    planet_picture planet;

    /* Its light is the sun, and the rest. The rest holds none of the sun's. */
    sky_sun sun;
    gpu_buffer irradiance; /* spherical harmonics */
    gpu_image mirrored;    /* blurred level by level, from no roughness to all */

    /* For what needs only a rough idea: the mean light of each half, and the colour of fog. */
    linear_color above, below, haze;
};

/* These return NULL on failure. */
sky_map *sky_of_panorama(render_frame *frame, const panorama *picture, scree_error *error);
sky_map *sky_of_space(render_frame *frame, const space_sky_desc *desc, scree_error *error);

#endif
