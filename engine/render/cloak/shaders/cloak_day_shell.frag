/* A shell with a cube map, under the day's sky. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "render/sky/shaders/day_sky.glsl"

#include "render/cloak/shaders/cube_shell.glsl"

void main()
{
    show_cube();
}
