/* Looks up the sun's shadow maps. */

#ifndef RENDER_SHADERS_COMMON_SUN_SHADOW_GLSL
#define RENDER_SHADERS_COMMON_SUN_SHADOW_GLSL

#include "frame.glsl"

layout(set = 3, binding = 8) uniform sampler2DShadow shadow_atlas;

/* The share of a slice, at its end, over which it fades into the next. cascades.c allows for it. */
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

float shadow_in_cascade(int index, vec3 position, vec3 lift)
{
    cascade map = frame.cascades[index];
    vec3 place = place_in_cascade(position + lift * map.texel_size, map);
    vec2 tile = vec2(index & 1, index >> 1);

    return filtered_shadow((tile + 0.5 * place.xy + 0.5) * frame.shadow_resolution, place.z);
}

/* How much of the sun reaches a position, from 0 to 1. The normal is its surface's, without bumps. */
float sunlight_at(vec3 position, vec3 normal)
{
    float facing = dot(normal, frame.to_sun);
    float ahead = dot(position, frame.forward);
    vec3 lift = normal * (FILTER_REACH * sqrt(max(1.0 - facing * facing, 0.0))) + frame.to_sun;
    int index = frame.has_shadows != 0.0 && facing > 0.0 ? 0 : CASCADE_COUNT;

    for (int i = 0; i < CASCADE_COUNT; i++)
        index += int(ahead > frame.cascades[i].end);

    /* Near its end a cascade leaves a share to the next, and the last leaves it to full light. */
    float light = 1.0, share = 1.0;

    if (index < CASCADE_COUNT) {
        do {
            float left = smoothstep(1.0 - CASCADE_OVERLAP, 1.0, ahead / frame.cascades[index].end);

            light -= share * (1.0 - left) * (1.0 - shadow_in_cascade(index, position, lift));
            share *= left;
        } while (share > 0.0 && ++index < CASCADE_COUNT);
    }

    /* Bumps must not catch a sun that lies behind their surface. */
    return light * smoothstep(0.0, 0.12, facing);
}

#endif
