/* A shell with a cube map, under a sky map. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "render/sky/shaders/mapped_sky.glsl"

#include "render/cloak/shaders/cube_shell.glsl"

void main()
{
    show_cube();
}
