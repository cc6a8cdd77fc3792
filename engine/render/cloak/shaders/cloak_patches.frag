/* The depth of what is still solid of a fading thing. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "render/cloak/shaders/patches.glsl"

void main()
{
    if (is_in_hole() || depth_in_cloak() > 0.0)
        discard;
}
