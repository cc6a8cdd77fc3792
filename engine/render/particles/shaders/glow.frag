/* The sprites of a frame that has no puffs, and so needs no light. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "render/particles/shaders/glow.glsl"

void main()
{
    pixel = glow_color() * sprite_presence();
}
