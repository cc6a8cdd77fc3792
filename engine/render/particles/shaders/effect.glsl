/* What sprites and beams share. Their distances are measured along the camera's axis. */

#ifndef RENDER_PARTICLES_SHADERS_EFFECT_GLSL
#define RENDER_PARTICLES_SHADERS_EFFECT_GLSL

#include "frame.glsl"

layout(push_constant) uniform effect_constants {
    float near, depth_range; /* the camera's */
    float pixel_height;      /* at a distance of 1, or at any if the camera is flat */
    float softness;          /* 0 where sprites are to end sharply at a surface, and otherwise 1 */
} effects;

/* Many layers of this still fit a half float. */
const float BRIGHTEST_EFFECT = 2000.0;

/* Two triangles, counter-clockwise. */
const vec2 QUAD_CORNERS[6] = {{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}};

/* These choose with no branch. Lavapipe 22.3 compiles a shader that often branches on a uniform again for each
   draw, and leaks it. */
float by_camera(float in_perspective, float if_flat)
{
    return mix(in_perspective, if_flat, frame.is_flat != 0.0);
}

vec3 by_camera(vec3 in_perspective, vec3 if_flat)
{
    return mix(in_perspective, if_flat, bvec3(frame.is_flat != 0.0));
}

float distance_ahead(vec3 position)
{
    return dot(position, frame.forward);
}

float pixel_height_at(float ahead)
{
    return effects.pixel_height * by_camera(max(ahead, effects.near), 1.0);
}

/* What is nearer than the near plane is put on it. */
float depth_at_distance(float ahead)
{
    ahead = max(ahead, effects.near);
    return by_camera(effects.near / ahead, max(1.0 - (ahead - effects.near) / effects.depth_range, 0.0));
}

float distance_at_depth(float depth)
{
    return by_camera(effects.near / max(depth, 1e-18 * effects.near),
                     effects.near + (1.0 - depth) * effects.depth_range);
}

#endif
