/* Culls lights against a depth image of one sample a pixel. */

#version 450
#extension GL_GOOGLE_include_directive : require

layout(set = 0, binding = 3) uniform sampler2D depth_image;

float depth_of_sample(ivec2 texel, int number)
{
    return texelFetch(depth_image, texel, 0).r;
}

#include "light_culling.glsl"
