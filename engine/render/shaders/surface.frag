/* An opaque surface of one material. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "maps.glsl"

/* Only sets that need them pay for these. A software driver samples even in a branch that no pixel takes, and
   a shader that can discard loses the early depth test. */
layout(constant_id = 0) const bool HAS_IMAGES = false;
layout(constant_id = 1) const bool HAS_CUTOUTS = false;

void main()
{
    material stuff = own_material();
    projection place = projection_for(stuff);
    coat covering = coat_of(stuff, grain_of(stuff, place));
    surface at = HAS_IMAGES ? mapped_surface_of(stuff, covering, place) : surface_of(covering, place);

    if (HAS_CUTOUTS && is_cut_out(stuff, covering.color.a, gl_FrontFacing))
        discard;

    pixel = shade_opaque(at, covering.emission);
}
