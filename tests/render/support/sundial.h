/* A floor under the sun alone, and the share of the sun that reaches each pixel. */

#ifndef RENDER_SUPPORT_SUNDIAL_H
#define RENDER_SUPPORT_SUNDIAL_H

#include "render/support/props.h"

typedef struct sunlight {
    picture shaded, open; /* with shadows and without */
} sunlight;

/* Its top is at y = 0. */
prop floor_in(studio *room);

/* Straight down on the origin, with +X at the top. The sun is at (0, 1, 1), so a caster can be out of view.
 */
view view_of_floor(double height, double flat_height);

sunlight sunlight_on(studio *room, const view *seen, const prop *props, uint32_t count);
void sunlight_destroy(sunlight *light);

/* From 0 to 1. The place must face the sun. */
double sunlight_at_pixel(const sunlight *light, uint32_t x, uint32_t y);
double sunlight_seen_at(const sunlight *light, const view *seen, vec3 point);

#endif
