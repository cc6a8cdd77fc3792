/* Culls lights against every sample of a multisampled depth image. */

#version 450
#extension GL_GOOGLE_include_directive : require

layout(set = 0, binding = 3) uniform sampler2DMS depth_image;

float depth_of_sample(ivec2 texel, int number)
{
    return texelFetch(depth_image, texel, number).r;
}

#include "light_culling.glsl"
