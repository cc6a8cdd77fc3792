/* The space around the pilot, seen from the camera's above: what the camera faces is up. */

#ifndef GAME_HUD_MINIMAP_H
#define GAME_HUD_MINIMAP_H

#include "game/hud/sights.h"

#define MINIMAP_RANGE 220.0 /* metres from its middle to its rim */

/* In shares of the range. What lies beyond the rim is pulled in to it. */
typedef struct blip {
    scree_vec2 at; /* right and down */
    double height; /* above the pilot, from -1 to 1 */
    bool is_beyond;
} blip;

blip blip_of(const outlook *seen, vec3 point);

void paint_minimap(const outlook *seen);

#endif
