#version 460
#extension GL_GOOGLE_include_directive : require

#include "frame.glsl"

vec4 work(vec4 a, vec4 b)
{
    precise vec4 result = fma(a, b, a);

    return result;
}
