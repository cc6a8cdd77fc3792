#version 460
#extension GL_GOOGLE_include_directive : require

#include "frame.glsl"

vec4 work(vec4 a, vec4 b)
{
    precise dvec4 wide = dvec4(0);
    vec4 result = wide == dvec4(1) ? a : b;

    return result;
}
