/* Places a vertex of a lit surface in the scene. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "surface_vertex.glsl"

void main()
{
    gl_Position = frame.to_clip * vec4(hand_on_vertex(), 1.0);
}
