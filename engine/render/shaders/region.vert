/* Gives each material a corner of the four-dimensional cube, and leaves the origin for empty space.
   Any two corners are exactly 1 apart in some channel, so a resolved pixel says how much of it lies across a
   border. Materials that are a multiple of 15 apart share a corner, and get no line between them. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "render/batch/vertex.glsl"

#include "frame.glsl"

layout(location = 0) flat out vec4 corner;

invariant gl_Position;

void main()
{
    placed_vertex placed = place_vertex();

    gl_Position = frame.to_clip * vec4(placed.position, 1.0);
    corner = vec4(uvec4(placed.material % 15u + 1u) >> uvec4(0, 1, 2, 3) & 1u);
}
