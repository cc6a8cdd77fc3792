/* Places a vertex in the cascade that is being drawn. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "render/batch/vertex.glsl"

#include "frame.glsl"

layout(push_constant) uniform shadow_view {
    cascade map;
};

void main()
{
    gl_Position = vec4(place_in_cascade(place_position(), map), 1.0);
}
