/* A panorama's brightest area, as a light that can cast shadows. */

#ifndef RENDER_SKY_SUN_FINDING_H
#define RENDER_SKY_SUN_FINDING_H

#include "render/description/sky_desc.h"
#include "render/sky/panorama.h"

/* Takes the sun's light out of the pixels, so that the two together give what the pixels gave alone.
   Where no area stands out, the sun is overhead and has no irradiance. */
scree_status take_out_sun(float *pixels, uint32_t width, uint32_t height, arena *scratch, sky_sun *sun);

#endif
