/* The colour of the air: the sky without its clouds, and the fog that fades into it. */

#ifndef RENDER_SHADERS_COMMON_ATMOSPHERE_GLSL
#define RENDER_SHADERS_COMMON_ATMOSPHERE_GLSL

#include "frame.glsl"

vec3 air_color(vec3 direction)
{
    float height = 1.0 - max(direction.y, 0.0);
    float haze = height * height;
    haze *= haze * height;

    /* The air scatters most light forwards, the more so where it is thick. */
    float sunward = max(dot(direction, frame.to_sun), 0.0);
    float aureole = 0.012 / (1.08 - sunward) * sunward + 0.07 * haze * sunward * sunward;

    vec3 below = mix(frame.horizon, frame.ground, 0.5 * smoothstep(0.05, 0.9, -direction.y));
    return mix(mix(frame.sky, below, haze) + frame.sun * aureole, frame.horizon, frame.has_sky_map);
}

/* How much of a position shows through the fog. Nothing does at the distance where chunks are culled. */
float clearness_at(vec3 position)
{
    float range = length(position);

    /* It sets in gently, which keeps the shadows of what is near dark. */
    float depth = range * frame.fog_density;
    return exp2(-2.0 * depth * depth / (1.0 + depth)) * (1.0 - smoothstep(0.7, 1.0, range * frame.inverse_far));
}

vec3 fogged(vec3 color, vec3 position, vec3 to_eye)
{
    vec3 fog = mix(air_color(-to_eye), frame.background.rgb, frame.has_background);

    /* Blue is scattered first, so distant hills are blue before they are pale. */
    float clear = clearness_at(position);
    vec3 kept = clear * (1.0 + vec3(0.2, 0.0, -0.25) * (1.0 - clear));

    return mix(fog, color, kept);
}

#endif
