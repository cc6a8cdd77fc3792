/* Pictures whose pixels can be read as amounts of light. */

#ifndef RENDER_SUPPORT_DARKROOM_H
#define RENDER_SUPPORT_DARKROOM_H

#include "render/support/props.h"

/* As view_of_card, on black and with no lamp, bloom or tone mapping. With perspective it shows as much of the
   plane z = 0 as without. */
view view_in_the_dark(bool has_perspective);

/* In linear light, from 0 to 1 for a pixel. */
linear_color light_of_pixel(const picture *taken, uint32_t x, uint32_t y);
linear_color light_seen_at(const picture *taken, const view *seen, vec3 point);
linear_color light_in_picture(const picture *taken);

#endif
