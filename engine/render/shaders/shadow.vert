/* Places a vertex in the cascade that is being drawn. */

#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_multiview : require

#include "render/batch/vertex.glsl"

#include "frame.glsl"

void main()
{
    gl_Position = vec4(place_in_cascade(place_position(), frame.cascades[gl_ViewIndex]), 1.0);
}
