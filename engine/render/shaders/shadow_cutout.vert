/* Like shadow.vert, with what it takes to find a material's holes. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "render/batch/vertex.glsl"

#include "frame.glsl"

layout(push_constant) uniform shadow_view {
    cascade map;
};

layout(location = 0) out vec2 uv;
layout(location = 1) flat out uint number;

void main()
{
    placed_vertex placed = place_vertex();

    gl_Position = vec4(place_in_cascade(placed.position, map), 1.0);
    uv = placed.uv;
    number = placed.material;
}
