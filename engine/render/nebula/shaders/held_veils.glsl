/* The small picture, for the passes that read it. */

#ifndef RENDER_NEBULA_HELD_VEILS_GLSL
#define RENDER_NEBULA_HELD_VEILS_GLSL

#include "render/nebula/shaders/veil.glsl"

layout(set = 1, binding = 0) uniform sampler2D near_veils;
layout(set = 1, binding = 1) uniform sampler2D far_veils;
layout(set = 1, binding = 2) uniform sampler2D veil_distances;

veil_pair veils_at(ivec2 texel)
{
    texel = clamp(texel, ivec2(0), textureSize(far_veils, 0) - 1);

    return veil_pair(texelFetch(near_veils, texel, 0), texelFetch(far_veils, texel, 0),
                     texelFetch(veil_distances, texel, 0).xy);
}

#endif
