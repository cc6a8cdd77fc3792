/* Looks up the sun's shadow maps. */

#ifndef RENDER_SHADERS_SUN_SHADOW_GLSL
#define RENDER_SHADERS_SUN_SHADOW_GLSL

#include "color.glsl"
#include "frame.glsl"

layout(set = 1, binding = 0) uniform sampler2DShadow shadow_atlas;

/* The share of a slice, at its end, over which pixels go over to the next cascade. */
const float CASCADE_OVERLAP = 0.12;

/* The filter's reach in texels, and so how far a surface is lifted clear of its own depths. */
const float FILTER_REACH = 2.0;

float shadow_tap(vec2 texel, float depth)
{
    return textureLod(shadow_atlas, vec3(texel / SHADOW_ATLAS_SIZE, depth), 0.0);
}

/* A tent three texels wide, from four bilinear comparisons (after Castaño 2013). */
float filtered_shadow(vec2 texel, float depth)
{
    vec2 corner = floor(texel + 0.5);
    vec2 past = texel + 0.5 - corner;
    vec2 low_weight = 3.0 - 2.0 * past, high_weight = 1.0 + 2.0 * past;
    vec2 low = corner - 1.5 + (2.0 - past) / low_weight, high = corner + 0.5 + past / high_weight;

    float below = low_weight.x * shadow_tap(low, depth) +
                  high_weight.x * shadow_tap(vec2(high.x, low.y), depth);
    float above = low_weight.x * shadow_tap(vec2(low.x, high.y), depth) +
                  high_weight.x * shadow_tap(high, depth);

    return (low_weight.y * below + high_weight.y * above) / 16.0;
}

/* How much of the sun reaches a position, from 0 to 1. The normal is its surface's, without bumps. */
float sunlight_at(vec3 position, vec3 normal)
{
    float ahead = dot(position, frame.forward);
    float last_end = frame.cascades[CASCADE_COUNT - 1].end;
    float facing = dot(normal, frame.to_sun);

    /* Bumps must not catch a sun that lies behind their surface. */
    float light = smoothstep(0.0, 0.12, facing);

    if (frame.has_shadows != 0.0 && light > 0.0 && ahead < last_end) {
        float dithered = ahead * (1.0 + CASCADE_OVERLAP * dither_at(gl_FragCoord.xy));
        cascade map = frame.cascades[0];
        vec2 tile = vec2(0.0);

        for (int i = 1; i < CASCADE_COUNT; i++) {
            if (dithered > frame.cascades[i - 1].end) {
                map = frame.cascades[i];
                tile = vec2(i % 2, i / 2);
            }
        }

        float slant = sqrt(max(1.0 - facing * facing, 0.0));
        vec3 lift = normal * (FILTER_REACH * slant) + frame.to_sun;
        vec3 place = place_in_cascade(position + lift * map.texel_size, map);
        vec2 texel = (tile + 0.5 * place.xy + 0.5) * frame.shadow_resolution;

        light *= mix(filtered_shadow(texel, place.z), 1.0, smoothstep(0.85, 1.0, ahead / last_end));
    }

    return light;
}

#endif
