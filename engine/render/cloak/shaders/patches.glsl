/* Which points of a fading thing have vanished. The pattern fills the thing's ball, so it runs across its parts. */

#ifndef RENDER_CLOAK_PATCHES_GLSL
#define RENDER_CLOAK_PATCHES_GLSL

#include "material.glsl"
#include "render/cloak/shaders/cloak.glsl"

#define VARYING in
#include "varyings.glsl"

layout(location = CLOAK_LOCATION) flat in float cloaked_share;

layout(constant_id = 0) const bool HAS_CUTOUTS = false;

bool is_in_hole()
{
    material stuff = materials[material_and_tint.x];

    return HAS_CUTOUTS && is_cut_out(stuff, stuff.color.a * image_color(stuff, uv).a, gl_FrontFacing);
}

vec3 place_in_ball()
{
    return (position - cloak.center) / cloak.radius;
}

/* Three smooth noises, from -1 to 1: waves that are bent by waves. */
vec3 waves_at(vec3 place, float phase)
{
    return sin(place.yzx + 1.3 * sin(1.37 * place.zxy + vec3(1.0, 3.0, 5.0) + phase) + 0.6 * place);
}

/* Above 0 where this point has vanished. The levels are folded so that all are about as common, and so the share
   that has vanished keeps step with the shadow. */
float depth_in_cloak()
{
    vec3 place = place_in_ball();
    float noise = dot(waves_at(3.6 * place, 0.0), vec3(0.24)) + dot(waves_at(16.0 * place, 0.0), vec3(0.045));
    float level = abs(2.0 * fract(noise + 0.4 * place.z) - 1.0);

    return cloaked_share - 0.999 * level;
}

#endif
