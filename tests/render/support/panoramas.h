/* Panoramas whose light is known. Give their pixels to free. */

#ifndef RENDER_SUPPORT_PANORAMAS_H
#define RENDER_SUPPORT_PANORAMAS_H

#include "render/sky/panorama.h"
#include "support/test.h"

typedef struct test_panorama {
    panorama sky;
    float *pixels; /* the sky's own */
} test_panorama;

/* Half as high as it is wide. */
test_panorama even_panorama(uint32_t width, vec3 color);

/* Adds a colour to the pixels within an angle of a direction. */
void panorama_add_disc(test_panorama *made, vec3 direction, double radius, vec3 color);

/* On a surface that faces that way, summed pixel by pixel. */
vec3 panorama_irradiance(const panorama *sky, vec3 normal);

#endif
