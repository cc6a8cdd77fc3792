/* The day's sky: the air, the sun's disc, and one layer of clouds. */

#ifndef RENDER_SKY_SHADERS_DAY_SKY_GLSL
#define RENDER_SKY_SHADERS_DAY_SKY_GLSL

#include "atmosphere.glsl"
#include "color.glsl"

layout(set = 1, binding = 0) uniform sampler2D stains;

const float SUN_RADIUS = 0.02;
const vec2 WIND = vec2(0.001, 0.0); /* in repeats a second */

float cloud_density(vec2 at)
{
    at += frame.time * WIND;
    return texture(stains, at).g + 0.22 * (texture(stains, 5.0 * at.yx).g - 0.5);
}

/* A cloud is bright on the side where it thins out towards the light. */
vec3 with_clouds(vec3 air, vec2 at, vec2 to_light, float strength)
{
    float density = cloud_density(at);
    float thinning = density - cloud_density(at + 0.012 * to_light);
    float lit = clamp(0.6 + 3.2 * thinning - 1.3 * (density - 0.6), 0.0, 1.0);

    vec3 shaded = mix(frame.horizon, frame.sky, 0.3) * 0.85;
    vec3 sunlit = luminance(frame.horizon) * (1.5 + 0.45 * frame.sun / max(luminance(frame.sun), 1e-3));

    return mix(air, mix(shaded, sunlit, lit), strength * smoothstep(0.53, 0.72, density));
}

/* It has nothing so fine as to need the width of a pixel, which a sky map does. */
vec3 sky_towards(vec3 direction, float pixel_angle)
{
    float from_sun = distance(direction, frame.to_sun) / SUN_RADIUS;
    float sun = 3.0 * (1.0 - smoothstep(0.8, 1.0, from_sun)) + 0.6 / (1.0 + from_sun * from_sun);
    vec3 air = air_color(direction) + frame.sun * (sun * smoothstep(-0.02, 0.02, direction.y));

    /* The layer curves down to the horizon. */
    vec2 on_layer = 0.13 * direction.xz / (abs(direction.y) + 0.16);
    return with_clouds(air, on_layer, frame.to_sun.xz, 0.92 * smoothstep(0.02, 0.22, direction.y));
}

#endif
