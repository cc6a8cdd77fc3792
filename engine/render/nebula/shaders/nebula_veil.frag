/* Enlarges the small picture over the scene. Away from edges that takes one filtered read.

   The samples of a pixel on a silhouette lie on two surfaces, and need two veils. So this is drawn twice, at a
   depth between the two, and the depth test gives each draw its own samples. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "render/nebula/shaders/held_veils.glsl"

layout(constant_id = 0) const bool IS_MULTISAMPLED = false;
layout(constant_id = 1) const bool IS_NEAR_SIDE = false;

layout(set = 1, binding = 3) uniform sampler2D veil_edges;
layout(set = 1, binding = 4) uniform sampler2D scene_depth;

layout(location = 0) out vec4 veil;

float distance_at(ivec2 pixel)
{
    return distance_of_depth(texelFetch(scene_depth, clamp(pixel, ivec2(0), textureSize(scene_depth, 0) - 1), 0).r);
}

/* Of the neighbour that differs most. */
float distance_beside(ivec2 pixel, float own)
{
    const ivec2 sides[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    float other = own;

    for (int i = 0; i < 4; i++) {
        float beside = distance_at(pixel + sides[i]);

        other = abs(beside - own) > abs(other - own) ? beside : other;
    }

    return other;
}

/* `place` is in texels. */
vec4 veil_up_to(float range, vec2 place)
{
    ivec2 first = ivec2(floor(place - 0.5));
    vec2 share = fract(place - 0.5);
    veil_guess guess = veil_guess(vec4(0.0), 0.0);

    for (int i = 0; i < 4; i++) {
        ivec2 corner = ivec2(i & 1, i >> 1);
        vec2 weights = mix(1.0 - share, share, vec2(corner));

        add_to_guess(guess, veils_at(first + corner), range, weights.x * weights.y);
    }

    return guess.sum / guess.weight;
}

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec2 place = gl_FragCoord.xy / float(nebulae.block);

    /* At this depth the far side has all samples. */
    gl_FragDepth = 1.0;
    veil = IS_NEAR_SIDE ? vec4(0.0) : textureLod(far_veils, place / vec2(textureSize(far_veils, 0)), 0.0);

    if (texelFetch(veil_edges, ivec2(place), 0).r == 0.0)
        return;

    float own = distance_at(pixel), other = IS_MULTISAMPLED ? distance_beside(pixel, own) : own;
    bool is_split = max(own, other) > SAME_SURFACE * min(own, other);

    if (is_split) {
        gl_FragDepth = max(depth_of_distance(0.5 * (own + other)), 0.0);
        own = IS_NEAR_SIDE ? min(own, other) : max(own, other);
    }

    if (is_split || !IS_NEAR_SIDE)
        veil = veil_up_to(own, place);
}
