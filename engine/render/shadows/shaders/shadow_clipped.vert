/* Like shadow.vert, but what lies beyond a map's far end is cut off. It shades nothing, and would otherwise be
   drawn there, since depth is clamped at both ends. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "caster.glsl"

out float gl_ClipDistance[1];

void main()
{
    gl_Position = place_caster(place_position());
    gl_ClipDistance[0] = gl_Position.z;
}
