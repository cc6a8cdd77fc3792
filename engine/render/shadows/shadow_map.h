/* A shadow map is a square box along the sun's light. Its depth runs from 0 at the far side to 1. */

#ifndef RENDER_SHADOWS_SHADOW_MAP_H
#define RENDER_SHADOWS_SHADOW_MAP_H

#include "core/spatial/frustum.h"

#define SHADOW_FORMAT VK_FORMAT_D16_UNORM
#define SHADOW_DEPTH_STEPS 65535.0

/* What all of a frame's maps share. shaders/shadow_map.glsl has this and the next in GLSL. */
typedef struct sun_space {
    float axes[3][4]; /* the columns of a matrix that takes a position to it. Z points to the sun */
    float reach;      /* of a map beyond its box, towards the sun. Casters further off count as there */
    float padding[3];
} sun_space;

typedef struct shadow_box {
    float center[3]; /* in the sun's space */
    float half_side;
} shadow_box;

/* A square of texels, in one layer of an image. */
typedef struct shadow_map {
    shadow_box box;
    float corner[2], layer, side;
} shadow_map;

#endif
