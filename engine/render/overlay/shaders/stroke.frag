#version 460
#extension GL_GOOGLE_include_directive : require

/* A stroke on top of everything. */

#include "stroke.glsl"

void main()
{
    result = stroke_color();
}
