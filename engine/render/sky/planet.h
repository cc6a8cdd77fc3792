/* A planet in a sky of space. It is infinitely far under a sun that stays, so it looks the same from
   everywhere, and is painted once. */

#ifndef RENDER_SKY_PLANET_H
#define RENDER_SKY_PLANET_H

#include "render/description/sky_desc.h"
#include "render/frame/frame.h"

typedef struct planet_picture {
    gpu_image image; /* its light under a sun in which white shows 1, and how much it hides */

    /* A direction's products with the first two, over that with the third, are its place in the picture,
       from -1 to 1. The third points to the planet. */
    vec3 axes[3];
} planet_picture;

/* The directions have length 1. With no planet it leaves the picture zeroed. */
scree_status paint_planet(render_frame *frame, const planet_desc *planet, vec3 to_sun, uint32_t seed,
                          planet_picture *picture, scree_error *error);

#endif
