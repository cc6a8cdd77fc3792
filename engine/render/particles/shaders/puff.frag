/* Any sprite. A puff is a billow that is lit as a lumpy ball of dust, and wears away from its thin parts. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "lighting.glsl"
#include "render/particles/shaders/glow.glsl"

layout(constant_id = 0) const bool HAS_SHADOWS = false;

/* billows.h says what its channels are. */
layout(set = 1, binding = 1) uniform sampler2DArray billows;

vec3 normal_of_billow(vec4 billow, vec3 to_eye)
{
    vec2 tilt = sprite.place - (2.0 * billow.xy - 1.0);

    return normalize(tilt.x * sprite.along + tilt.y * sprite.across + 0.7 * to_eye);
}

/* Sunlight wraps around a ball of dust, and shines through its thin parts from behind. */
vec3 light_on_billow(vec4 billow, vec3 to_eye)
{
    vec3 normal = normal_of_billow(billow, to_eye);
    float wrapped = 0.5 + 0.5 * dot(normal, frame.to_sun);
    float behind = max(-dot(to_eye, frame.to_sun), 0.0);
    float sunlit = 0.06 + 0.9 * wrapped * wrapped + 1.2 * behind * behind * behind * (1.0 - 0.85 * billow.a);

    if (HAS_SHADOWS)
        sunlit *= sunlight_in_air(sprite.position);

    vec3 lamp = frame.lamp / (1.0 + dot(sprite.position, sprite.position) * frame.lamp_falloff);
    vec3 light = frame.sun * sunlit + ambient_light(normal) + lamp + local_light_on_dust(sprite.position);

    return light * (0.65 + 0.35 * billow.b);
}

/* Fire is hottest where it is thick, and its colour deepens where it is cooler. Soot gathers on its lumps. */
vec3 fire_in_billow(vec4 billow)
{
    float peak = max(max(sprite.glow.r, sprite.glow.g), max(sprite.glow.b, 1e-6));
    float soot = smoothstep(0.35, 1.0, billow.b) * min(0.35 + 1.5 * sprite.progress, 0.95);
    float heat = (0.15 + 0.85 * billow.a) * (1.0 - soot);

    return sprite.glow * mix(sprite.glow / peak, vec3(1.0), heat) * (heat * heat);
}

vec4 puff_color(vec4 billow)
{
    float worn = 0.3 * sprite.progress * (1.3 - billow.b);
    float thickness = max(billow.a - worn, 0.0) / (1.0 - worn);
    float cover = thickness * (2.0 - thickness) * (1.0 - smoothstep(0.15, 1.0, sprite.progress));

    vec3 to_eye = to_eye_from(sprite.position);
    vec3 color = sprite.albedo * light_on_billow(billow, to_eye) + fire_in_billow(billow);

    return vec4(fogged(min(color, BRIGHTEST_EFFECT), sprite.position, to_eye), 1.0) * cover;
}

void main()
{
    vec4 billow = texture(billows, vec3(0.5 + 0.5 * sprite.place, sprite.billow));

    if (sprite.shape == SHAPE_PUFF)
        pixel = puff_color(billow) * sprite_presence();
    else
        pixel = glow_color() * sprite_presence();
}
