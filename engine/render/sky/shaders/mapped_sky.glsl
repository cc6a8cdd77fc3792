/* A sky map, as it is seen. In space the stars, the sun and a planet are added here, so they stay sharp. */

#ifndef RENDER_SKY_SHADERS_MAPPED_SKY_GLSL
#define RENDER_SKY_SHADERS_MAPPED_SKY_GLSL

#include "frame.glsl"
#include "render/sky/shaders/stars.glsl"

layout(set = 1, binding = 0) uniform samplerCube seen_sky;
layout(set = 1, binding = 3) uniform sampler2D planet_picture;

/* Against white in its light. The true figure is thousands, whose bloom would drown the picture. */
const float SUN_BRIGHTNESS = 40.0;

const vec3 CORONA = vec3(1.0, 0.6, 0.28);

vec3 sun_towards(vec3 direction, float pixel_angle)
{
    float angle = distance(direction, frame.to_sun);
    float disc = clamp((frame.sun_radius - angle) / pixel_angle + 0.5, 0.0, 1.0);
    float nearness = frame.sun_radius / max(angle, frame.sun_radius);
    float glow = nearness * nearness;

    return frame.sun * (SUN_BRIGHTNESS * disc + glow * (2.0 * nearness + 0.7 * CORONA));
}

/* Its light, and how much it hides. */
vec4 planet_towards(vec3 direction, float pixel_angle)
{
    vec3 along = direction * frame.planet_axes;
    vec2 place = along.xy / max(along.z, 1e-6);
    float texels = 0.5 * float(textureSize(planet_picture, 0).x) * length(frame.planet_axes[0]);
    vec4 texel = textureLod(planet_picture, 0.5 + 0.5 * place, log2(max(pixel_angle * texels, 1.0)));

    return vec4(frame.sun, 1.0) * texel * float(along.z > 0.0 && dot(place, place) < 1.0);
}

/* `pixel_angle` is the width of a pixel there, in radians. */
vec3 sky_towards(vec3 direction, float pixel_angle)
{
    float texel_angle = 2.0 / float(textureSize(seen_sky, 0).x);
    vec4 texel = textureLod(seen_sky, direction, log2(pixel_angle / texel_angle));

    if (frame.star_seed == 0u)
        return texel.rgb;

    vec4 planet = planet_towards(direction, pixel_angle);
    vec3 beyond = texel.rgb + stars_towards(direction, pixel_angle, frame.star_seed, texel.a) +
                  sun_towards(direction, pixel_angle);

    return planet.rgb + beyond * (1.0 - planet.a);
}

#endif
