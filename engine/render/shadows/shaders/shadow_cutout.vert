/* A caster, with what it takes to find its material's holes. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "caster.glsl"

layout(location = 0) out vec2 uv;
layout(location = 1) flat out uint number;

void main()
{
    placed_vertex placed = place_vertex();

    gl_Position = place_caster(placed.position);
    uv = placed.uv;
    number = placed.material;
}
