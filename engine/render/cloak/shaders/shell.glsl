/* What has vanished of a thing: a weak, rippling lens, which glows where it meets what is still solid. */

#ifndef RENDER_CLOAK_SHELL_GLSL
#define RENDER_CLOAK_SHELL_GLSL

#include "frame.glsl"
#include "render/cloak/shaders/patches.glsl"

layout(location = 0) out vec4 pixel;

const float RIPPLE_SLOPE = 0.12;
const float RIPPLE_PACE = 2.51327412; /* radians a second: whole turns before the frame's time starts again */

const vec3 FRONT_GLOW = vec3(0.5, 2.2, 5.0);
const vec3 WAKE_GLOW = vec3(0.02, 0.12, 0.45);
const float FRONT_WIDTH = 0.035;
const float WAKE_WIDTH = 0.3;

struct shell {
    vec3 incoming, normal, bent; /* all of length 1 */
    vec3 glow;
    bool has_vanished;
};

/* It is never thinner than a pixel, and dies down as the fade begins and ends. */
vec3 glow_at(float depth)
{
    float width = max(FRONT_WIDTH, 1.5 * fwidth(depth));
    float front = (1.0 - smoothstep(0.0, width, depth)) * FRONT_WIDTH / width;
    float wake = 1.0 - smoothstep(0.0, WAKE_WIDTH, depth);
    float strength = smoothstep(0.0, 0.15, min(cloaked_share, 1.0 - cloaked_share));

    return (FRONT_GLOW * front + WAKE_GLOW * (wake * wake)) * strength;
}

/* Like a thin prism, it turns a ray in proportion to the surface's slope, and so never tears at a silhouette. */
shell shell_here()
{
    /* With branches on uniforms, lavapipe 22.3 would compile this again for each draw, and leak it. */
    vec3 incoming = mix(normalize(position - cloak.eye), frame.forward, bvec3(frame.is_flat != 0.0));
    vec3 facet = cross(dFdy(place_in_ball()), dFdx(place_in_ball()));
    vec3 outward = normal == vec3(0.0) ? facet : (gl_FrontFacing ? normal : -normal);

    outward *= inversesqrt(max(dot(outward, outward), 1e-36));

    vec3 rippled = outward + RIPPLE_SLOPE * waves_at(7.0 * place_in_ball(), RIPPLE_PACE * frame.time);
    vec3 slope = rippled - incoming * dot(rippled, incoming);
    float depth = depth_in_cloak();
    bool has_vanished = !is_in_hole() && depth > 0.0;

    return shell(incoming, outward, normalize(incoming - cloak.bend * slope), glow_at(depth), has_vanished);
}

void show_through(shell here, vec4 behind)
{
    if (!here.has_vanished)
        discard;

    pixel = behind + vec4(here.glow, 0.0);
}

#endif
