/* Lets the sun through a material's holes. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "material.glsl"

layout(location = 0) in vec2 uv;
layout(location = 1) flat in uint number;

void main()
{
    material stuff = materials[number];

    if (stuff.color.a * image_color(stuff, uv).a < stuff.cutoff)
        discard;
}
