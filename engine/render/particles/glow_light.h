/* The light that stands for a glowing particle or a bolt. */

#ifndef RENDER_PARTICLES_GLOW_LIGHT_H
#define RENDER_PARTICLES_GLOW_LIGHT_H

#include "render/description/light_desc.h"
#include "render/particles/flaws.h"
#include "render/particles/tints.h"

/* The irradiance at which it ends. That is sooner than a lamp's would, since a fight has hundreds of them and
   each is gone before the eye can tell. */
#define DIMMEST_GLOW 0.06

/* As a patch of some area would give. It has no place or shape yet. */
static inline light_desc light_of_glow(linear_color glow, double area)
{
    double peak = greater(glow.red, greater(glow.green, glow.blue));
    double shining = lesser(area, GREATEST_AMOUNT / greater(peak, 1));

    return (light_desc){.intensity = tint_scaled(glow, (float)shining),
                        .reach = sqrt(peak * shining / DIMMEST_GLOW)};
}

#endif
