/* The depth of what is still solid of a fading thing. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "material.glsl"
#include "render/cloak/shaders/patches.glsl"

layout(constant_id = 0) const bool HAS_CUTOUTS = false;

void main()
{
    material stuff = materials[material_and_tint.x];
    bool is_hole = HAS_CUTOUTS && is_cut_out(stuff, stuff.color.a * image_color(stuff, uv).a, gl_FrontFacing);

    if (is_hole || depth_in_cloak() > 0.0)
        discard;
}
