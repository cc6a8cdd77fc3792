/* The air, the sun's disc, and one layer of clouds. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "atmosphere.glsl"
#include "color.glsl"

layout(set = 1, binding = 0) uniform sampler2D stains;

layout(location = 0) in vec2 place;
layout(location = 0) out vec4 pixel;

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

vec3 sky_towards(vec3 direction)
{
    float from_sun = distance(direction, frame.to_sun) / SUN_RADIUS;
    float sun = 3.0 * (1.0 - smoothstep(0.8, 1.0, from_sun)) + 0.6 / (1.0 + from_sun * from_sun);
    vec3 air = air_color(direction) + frame.sun * (sun * smoothstep(-0.02, 0.02, direction.y));

    /* The layer curves down to the horizon. */
    vec2 on_layer = 0.13 * direction.xz / (abs(direction.y) + 0.16);
    return with_clouds(air, on_layer, frame.to_sun.xz, 0.92 * smoothstep(0.02, 0.22, direction.y));
}

/* Without perspective all rays are alike, so the sky is a backdrop over the picture's height. */
vec3 backdrop()
{
    vec3 air = mix(frame.sky, frame.horizon, place.y * (0.4 + 0.6 * place.y));
    vec2 at = vec2(0.2 * length(frame.right) / length(frame.up), 0.55) * place;

    return with_clouds(air, at, vec2(-0.5, -0.8), 0.75 * (1.0 - smoothstep(0.15, 0.75, place.y)));
}

void main()
{
    vec2 from_middle = 2.0 * place - 1.0;
    vec3 color;

    if (frame.is_flat != 0.0)
        color = backdrop();
    else
        color = sky_towards(normalize(frame.forward + frame.right * from_middle.x - frame.up * from_middle.y));

    /* By about one step of the screen, against banding. */
    pixel = vec4(color * (0.994 + 0.012 * dither_at(gl_FragCoord.xy)), 1.0);
}
