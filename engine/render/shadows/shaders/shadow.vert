/* A caster with no holes. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "caster.glsl"

void main()
{
    gl_Position = place_caster(place_position());
}
