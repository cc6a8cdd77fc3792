/* Places a vertex at the very depth that surface.vert does. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "render/batch/vertex.glsl"

#include "frame.glsl"

invariant gl_Position;

void main()
{
    gl_Position = frame.to_clip * vec4(place_position(), 1.0);
}
