/* Leaves out of the depth what surface.frag leaves out of the picture: holes, and backs that do not show. */

#version 450
#extension GL_GOOGLE_include_directive : require

#define VARYING in
#include "varyings.glsl"

#include "material.glsl"

void main()
{
    material stuff = materials[material_and_tint.x];

    if (is_cut_out(stuff, stuff.color.a * image_color(stuff, uv).a, gl_FrontFacing))
        discard;
}
